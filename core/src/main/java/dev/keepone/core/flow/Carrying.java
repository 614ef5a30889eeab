package dev.keepone.core.flow;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The values that nodes pass on beside their columns, because a later order needs them, and the names of both in SQL.
 * Nothing is carried that the wanted queries do not use.
 */
final class Carrying {
    private final List<Node> nodes;
    private final Map<Node, Set<Value>> carried = new HashMap<>();
    private final Map<Value, String> hiddenNames = new HashMap<>();
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** Takes the wanted nodes, each with the terms that its rows are to be ordered by. */
    Carrying(Map<Node, List<Order.By>> wanted) {
        nodes = Node.withAncestors(List.copyOf(wanted.keySet()));
        nodes.forEach(node -> node.cells.forEach(cell -> taken.add(cell.name())));
        wanted.forEach((node, terms) -> terms.forEach(term -> need(node, term.sortable())));
        for (int index = nodes.size() - 1; index >= 0; index--) {
            passUp(nodes.get(index));
        }
    }

    /** Each after its inputs. */
    List<Node> nodes() {
        return nodes;
    }

    private void passUp(Node node) {
        for (Value value : made(node)) {
            if (value.rank != null && hidden(node).contains(value.rank)) {
                need(node, value);
            }
        }
        if (node.work instanceof Node.Union union) {
            if (hidden(node).contains(union.position())) {
                node.inputs.forEach(input -> input.order.terms().forEach(term -> need(input, term.sortable())));
            }
        } else if (!(node.work instanceof Node.Scan || node.work instanceof Node.Group)) {
            Set<Value> own = new HashSet<>();
            for (Value value : made(node)) {
                own.add(value);
                own.add(value.rank == null ? value : value.rank);
            }
            hidden(node).stream().filter(value -> !own.contains(value)).forEach(value -> need(node.input(), value));
            deciding(node).forEach(term -> need(node.input(), term.sortable()));
        }
    }

    /** The terms of its input's order that a node's own work depends on. */
    List<Order.By> deciding(Node node) {
        if (node.work instanceof Node.Deduplicate work
                && !(work.isWholeRow() && hidden(node).isEmpty())) {
            return Order.unsettled(node.input().order.terms(), work.keys());
        }
        return node.work instanceof Node.Mark ? node.order.terms() : List.of();
    }

    /** The columns' values that start at the node. */
    static Collection<Value> made(Node node) {
        return switch (node.work) {
            case Node.Compute(var formulas) -> formulas.keySet();
            case Node.Mark(var flags) -> flags.keySet();
            case Node.Union union -> union.cells().stream().map(Cell::value).toList();
            case Node.Group group -> group.keys().keySet();
            case Node.Scan _ -> node.cells.stream().map(Cell::value).toList();
            case Node.Deduplicate _ -> List.of();
        };
    }

    private void need(Node node, Value value) {
        if (node.holding(value).isEmpty()) {
            carried.computeIfAbsent(node, _ -> new LinkedHashSet<>()).add(value);
        }
    }

    Set<Value> hidden(Node node) {
        return carried.getOrDefault(node, Set.of());
    }

    /** The node's columns and then its hidden values, each under its name there. */
    List<Cell> all(Node node) {
        List<Cell> cells = new ArrayList<>(node.cells);
        hidden(node).forEach(value -> cells.add(new Cell(value.field.named(name(node, value)), value)));
        return cells;
    }

    String name(Node node, Value value) {
        return node.holding(value)
                .map(Cell::name)
                .orElseGet(() -> hiddenNames.computeIfAbsent(value, _ -> unusedName(value.field.name())));
    }

    String unusedName(String stem) {
        return Names.unused("_" + stem, taken);
    }
}
