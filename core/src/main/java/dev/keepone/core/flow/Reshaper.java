package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Applies a Modify specification to a node's columns. */
final class Reshaper {
    /** A result's type is the same in every dialect, and this one can write every conversion. */
    static final Functions TYPING = new Functions(Dialect.DUCKDB);

    private static final String PROBE = "value";

    private final Node input;
    private final Modify modify;
    private final String stage;
    private final Consumer<String> notes;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<Value, Node.Formula> formulas = new LinkedHashMap<>();

    private Reshaper(Node input, Modify modify, String stage, Consumer<String> notes) {
        this.input = input;
        this.modify = modify;
        this.stage = stage;
        this.notes = notes;
        input.cells.forEach(cell -> positions.put(cell.name().toLowerCase(Locale.ROOT), positions.size()));
    }

    /** A node that reads the input and reshapes it. */
    static Node after(Node input, Modify modify, String stage, Consumer<String> notes) {
        Reshaper reshaper = new Reshaper(input, modify, stage, notes);
        List<Cell> cells = reshaper.cells();
        Optional<Inlet> open = modify.keep().isEmpty() ? input.open : Optional.empty();
        return new Node(stage, stage, new Node.Compute(reshaper.formulas), List.of(input), cells, input.order, open);
    }

    /** As {@link #after}, but one query does the work of both where it can. */
    static Node within(Node own, Modify modify, Consumer<String> notes) {
        Node next = after(own, modify, own.stage, notes);
        boolean passes = own.work.equals(new Node.Compute(Map.of())) && own.cells.equals(own.input().cells);
        if (passes) {
            return new Node(own.name, own.stage, next.work, own.inputs, next.cells, next.order, next.open);
        }
        boolean selects = next.work.equals(new Node.Compute(Map.of()))
                && next.cells.stream().map(Cell::value).distinct().count() == next.cells.size();
        return selects ? new Node(own.name, own.stage, own.work, own.inputs, next.cells, own.order, next.open) : next;
    }

    private List<Cell> cells() {
        Map<String, Cell> targets = new HashMap<>();
        Map<Integer, List<Cell>> bySource = new HashMap<>();
        for (Modify.Assignment assignment : modify.assignments()) {
            int source = indexOf(assignment.source());
            Cell cell = derive(assignment, input.cells.get(source));
            if (targets.put(cell.name().toLowerCase(Locale.ROOT), cell) != null) {
                throw new KeeponeException("The column " + quote(cell.name()) + " is assigned twice.");
            }
            bySource.computeIfAbsent(source, _ -> new ArrayList<>()).add(cell);
        }
        List<Cell> cells = new ArrayList<>();
        if (!modify.keep().isEmpty()) {
            for (String name : modify.mentioned()) {
                Cell target = targets.get(name.toLowerCase(Locale.ROOT));
                cells.add(target != null ? target : input.cells.get(indexOf(name)));
            }
            return once(cells);
        }
        Set<Integer> dropped = new HashSet<>();
        modify.drop().forEach(name -> dropped.add(indexOf(name)));
        for (int index = 0; index < input.cells.size(); index++) {
            Cell cell = input.cells.get(index);
            Cell assigned = targets.get(cell.name().toLowerCase(Locale.ROOT));
            if (assigned != null) {
                cells.add(assigned);
            } else if (!bySource.containsKey(index) && !dropped.contains(index)) {
                cells.add(cell);
            }
            bySource.getOrDefault(index, List.of()).stream()
                    .filter(target -> !positions.containsKey(target.name().toLowerCase(Locale.ROOT)))
                    .forEach(cells::add);
        }
        if (cells.isEmpty() && input.open.isEmpty()) {
            throw new KeeponeException("DROP leaves no column.");
        }
        return once(cells);
    }

    private static List<Cell> once(List<Cell> cells) {
        Set<String> names = new HashSet<>();
        cells.removeIf(cell -> !names.add(cell.name()));
        return cells;
    }

    private int indexOf(String name) {
        Integer known = positions.get(name.toLowerCase(Locale.ROOT));
        int index = known != null ? known : input.columns().indexOf(name);
        String actual = input.cells.get(index).name();
        if (!actual.equals(name)) {
            notes.accept(quote(name) + " is taken to be the column " + quote(actual) + ".");
        }
        return index;
    }

    private Cell derive(Modify.Assignment assignment, Cell source) {
        Derivation derivation = Derivation.of(TYPING, assignment, source.field(), PROBE, stage);
        Field field = derivation.field();
        if (field.type().isFixedWidth() && !field.type().equals(source.field().type())) {
            notes.accept("Short values of " + quote(field.name()) + " are not padded to its fixed width.");
        }
        boolean ordersAlike = source.value().rank == null || field.type().equals(FieldType.CELL);
        if (derivation.sql().equals(PROBE) && ordersAlike) {
            return new Cell(field, source.value());
        }
        Value value = assignment.call().isEmpty() ? source.value().retypedAs(field) : Value.of(field);
        formulas.put(value, new Node.Formula(assignment, source));
        return new Cell(field, value);
    }
}
