package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One query of a plan: the rows on a link, or between the steps of a stage. Equal only to itself. */
final class Node {
    final String name;
    final String stage;
    final Work work;
    final List<Node> inputs;
    final List<Cell> cells;
    final Order order;

    /** The input whose unknown columns flow through here too. */
    final Optional<Inlet> open;

    /** What a node does. A value that it does not make comes from its input. */
    sealed interface Work {}

    /** @param position the value that numbers the rows, if they have numbers */
    record Scan(Inlet inlet, Value position) implements Work {}

    record Compute(Map<Value, Formula> formulas) implements Work {}

    record Formula(Modify.Assignment assignment, Cell source) {}

    /** @param isWholeRow whether the keys are all the columns that the stage passes on */
    record Deduplicate(List<Order.By> keys, Keep keep, boolean isWholeRow) implements Work {}

    /** Marks the first row of each group of keys, in the node's order. */
    record Mark(Map<Value, List<Order.By>> flags) implements Work {}

    /** Numbers its inputs, and the rows of each. */
    record Union(List<Cell> cells, Value branch, Value position) implements Work {}

    record Group(Map<Value, Order.By> keys, Map<Value, Operation.Measure> measures, boolean nullResults)
            implements Work {}

    Node(String name, String stage, Work work, List<Node> inputs, List<Cell> cells, Order order, Optional<Inlet> open) {
        this.name = name;
        this.stage = stage;
        this.work = work;
        this.inputs = List.copyOf(inputs);
        this.cells = List.copyOf(cells);
        this.order = order;
        this.open = open;
        Set<String> names = new HashSet<>();
        for (Cell cell : cells) {
            if (!names.add(cell.name().toLowerCase(Locale.ROOT))) {
                throw new KeeponeException("Two columns would be named " + quote(cell.name())
                        + ", letter case aside. Rename or drop one.");
            }
        }
    }

    /** A node that reads this one. */
    Node next(String newStage, Work newWork, List<Cell> newCells, Order newOrder) {
        return new Node(newStage, newStage, newWork, List.of(this), newCells, newOrder, open);
    }

    Node passed(String newStage, Order newOrder) {
        return next(newStage, new Compute(Map.of()), cells, newOrder);
    }

    Node named(String newName) {
        return new Node(newName, stage, work, inputs, cells, order, open);
    }

    Node input() {
        return inputs.getFirst();
    }

    List<Field> fields() {
        return cells.stream().map(Cell::field).toList();
    }

    Columns columns() {
        return new Columns("Its input", cells.stream().map(Cell::name).toList());
    }

    Cell cell(String column) {
        for (Cell cell : cells) {
            if (cell.name().equals(column)) {
                return cell;
            }
        }
        return cells.get(columns().indexOf(column));
    }

    Optional<Cell> holding(Value value) {
        return cells.stream().filter(cell -> cell.value().equals(value)).findFirst();
    }

    /** The given nodes and all that they read, each after its inputs. */
    static List<Node> withAncestors(List<Node> nodes) {
        Set<Node> done = new LinkedHashSet<>();
        Deque<Node> pending = new ArrayDeque<>(nodes);
        while (!pending.isEmpty()) {
            Optional<Node> first = pending.element().inputs.stream()
                    .filter(input -> !done.contains(input))
                    .findFirst();
            if (first.isPresent()) {
                pending.push(first.get());
            } else {
                done.add(pending.pop());
            }
        }
        return List.copyOf(done);
    }
}
