package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Ties;
import dev.keepone.core.sql.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Makes the node that does one stage's own work. */
final class Stages {
    private final Step step;
    private final String stage;
    private final Plan.Settings settings;
    private final Consumer<String> notes;

    Stages(Step step, Plan.Settings settings, Consumer<String> notes) {
        this.step = step;
        this.stage = step.name();
        this.settings = settings;
        this.notes = notes;
    }

    Node node(List<Node> inputs) {
        Operation operation = step.operation();
        if (operation instanceof Operation.Funnel funnel && !inputs.isEmpty()) {
            return funnel(inputs, funnel);
        }
        if (inputs.size() != 1) {
            throw new KeeponeException("It takes one input link, and has " + inputs.size() + ".");
        }
        Node input = inputs.getFirst();
        return switch (operation) {
            case Operation.Reshape(Modify modify) -> Reshaper.after(input, modify, stage, notes);
            case Operation.Partition(var keys) ->
                input.passed(stage, input.order.partitioned(stage, terms(input, keys)));
            case Operation.Sort sort -> sort(input, sort);
            case Operation.Deduplicate deduplicate ->
                deduplicate.keys().isEmpty() ? distinct(input) : deduplicate(input, deduplicate);
            case Operation.Aggregate aggregate -> aggregate(input, aggregate);
            case Operation.Write write -> write(input, write);
            case Operation.Funnel _, Operation.Read _, Operation.Boundary _, Operation.Refused _ ->
                throw new IllegalStateException("Not a stage of one input: " + stage);
        };
    }

    private Node write(Node input, Operation.Write write) {
        List<Modify.Assignment> columns = write.fields().stream()
                .map(field -> Modify.Assignment.into(field, field.name()))
                .toList();
        return Reshaper.after(input, Modify.only(columns), stage, notes);
    }

    private static List<Order.By> terms(Node input, List<SortKey> keys) {
        List<Order.By> terms = new ArrayList<>();
        for (SortKey key : keys) {
            Cell cell = input.cell(key.column());
            boolean hasCase =
                    cell.field().type().isText() || cell.field().type().isUndeclared();
            terms.add(new Order.By(cell.value(), key.ignoreCase() && hasCase, key.descending(), key.nullsLast()));
        }
        return terms;
    }

    private Node sort(Node input, Operation.Sort sort) {
        List<Order.By> keys = terms(input, sort.keys());
        Order order = input.order.sortedBy(keys, sort.stable(), stage);
        Node sorted = input.passed(stage, order);
        if (sort.unique()) {
            describeChoice(order, keys);
            sorted = sorted.named(stage + "_sorted")
                    .next(stage, new Node.Deduplicate(keys, Keep.FIRST, false), input.cells, order);
        }
        if (sort.flags().isEmpty()) {
            return sorted;
        }
        List<Cell> cells = new ArrayList<>(input.cells);
        Map<Value, List<Order.By>> flags = new LinkedHashMap<>();
        for (Operation.Flag flag : sort.flags()) {
            Cell cell = Cell.of(new Field(flag.column(), FieldType.parse("int8"), false));
            cells.add(cell);
            flags.put(cell.value(), keys.subList(0, flag.keys()));
        }
        return sorted.named(stage + "_unmarked").next(stage, new Node.Mark(flags), cells, order);
    }

    /** Rows are compared in the columns that the output keeps. */
    private Node distinct(Node input) {
        Modify adapter = step.outputs().size() == 1 ? step.outputs().getFirst().adapter() : Modify.NOTHING;
        List<Cell> compared = input.cells;
        if (adapter.assignments().isEmpty() && !adapter.keep().isEmpty()) {
            compared = adapter.keep().stream().map(input::cell).distinct().toList();
        } else if (input.open.isPresent() && !adapter.keep().isEmpty()) {
            notes.accept("Only the columns that the job names are compared. Give them all with --schema.");
        }
        List<Order.By> keys =
                compared.stream().map(cell -> Order.By.rising(cell.value())).toList();
        return input.next(stage, new Node.Deduplicate(keys, Keep.FIRST, true), compared, input.order.used());
    }

    private Node deduplicate(Node input, Operation.Deduplicate deduplicate) {
        List<Order.By> keys = terms(input, deduplicate.keys());
        Order order = input.order;
        if (order.sorter().isPresent() && !order.groups(keys)) {
            throw new KeeponeException("It removes only neighbouring rows, and the sort "
                    + quote(order.sorter().get())
                    + ", on " + names(order.sorted()) + ", does not bring together the rows that are equal in "
                    + names(keys) + ". Which duplicates get through then depends on DataStage's partitions. Make the"
                    + " sort start with the same keys, with the same types and case rule.");
        }
        if (order.sorter().isEmpty() && deduplicate.trustsOrder() && !order.groups(keys)) {
            notes.accept("The job adds no sort, so DataStage removes only neighbouring duplicates. This removes all.");
        }
        if (!order.sorted().isEmpty() && !deduplicate.trustsOrder() && !order.groups(keys)) {
            notes.accept("An earlier sort does not start with its keys. DataStage is taken to add a sort that does.");
        }
        describeChoice(order, keys);
        return input.next(stage, new Node.Deduplicate(keys, deduplicate.keep(), false), input.cells, order.used());
    }

    private void describeChoice(Order order, List<Order.By> keys) {
        order.partitioning()
                .filter(spread -> spread.keys().isEmpty() || !Order.covers(keys, spread.keys()))
                .ifPresent(spread -> notes.accept(quote(spread.stage()) + " can put equal keys in different"
                        + " partitions, where DataStage keeps a row of each. This keeps one in all."));
        if (order.isPartial()) {
            notes.accept("A key of the sort before it is not among its input's columns, and so decides nothing.");
        }
        List<Order.By> lost = Order.unsettled(order.terms(), keys).stream()
                .filter(Order.By::isLost)
                .toList();
        if (!lost.isEmpty()) {
            throw new KeeponeException("The sort before it decides by " + names(lost)
                    + ", which its input has as a type that orders differently. Give the order with --order-by.");
        }
        if (Order.covers(keys, order.terms()) && settings.ties() != Ties.ANY) {
            notes.accept("The job defines no order among rows with equal keys, so the remaining columns break the"
                    + " tie. Give --row-order if a column tells which row came first.");
        }
    }

    private static String names(List<Order.By> terms) {
        return terms.stream()
                .map(term -> quote(term.value().field.name()) + (term.ignoreCase() ? " (ignoring case)" : ""))
                .collect(joining(", "));
    }

    private Node funnel(List<Node> inputs, Operation.Funnel funnel) {
        List<Cell> cells = new ArrayList<>();
        for (Cell first : inputs.getFirst().cells) {
            List<Field> fields = inputs.stream()
                    .map(input -> input.cell(first.name()).field())
                    .toList();
            cells.add(Cell.of(
                    new Field(first.name(), commonType(fields), fields.stream().anyMatch(Field::nullable))));
        }
        inputs.forEach(input -> input.cells.forEach(cell -> inputs.getFirst().cell(cell.name())));
        Node.Union union = new Node.Union(cells, Value.counter("branch"), Value.counter("place"));
        List<Order.By> arrival = new ArrayList<>(List.of(Order.By.rising(union.branch())));
        if (inputs.stream().anyMatch(input -> !input.order.terms().isEmpty())) {
            arrival.add(Order.By.rising(union.position()));
        }
        Order order = Order.arriving(arrival);
        order = inputs.stream().allMatch(input -> input.order.isTotal()) ? order.total() : order;
        Optional<Inlet> open =
                inputs.stream().flatMap(input -> input.open.stream()).findFirst();
        Node joined = new Node(stage, stage, union, inputs, cells, order, open);
        if (funnel.keys().isEmpty()) {
            return joined;
        }
        return new Node(
                stage, stage, union, inputs, cells, order.sortedBy(terms(joined, funnel.keys()), true, stage), open);
    }

    /** The widest of types that differ only in size. */
    private static FieldType commonType(List<Field> fields) {
        FieldType common = fields.getFirst().type();
        for (Field field : fields) {
            FieldType type = field.type();
            if (type.isUndeclared() && !type.equals(common)) {
                continue;
            }
            if (common.isUndeclared()) {
                common = type;
            } else if (common.kind() != type.kind() && !(common.isNumber() && type.isNumber())) {
                throw new KeeponeException(
                        "Its inputs have " + quote(field.name()) + " as both " + common + " and " + type + ".");
            } else if (!common.equals(type)) {
                common = wider(common, type);
            }
        }
        return common;
    }

    private static FieldType wider(FieldType one, FieldType other) {
        if (one.isText()) {
            return FieldType.STRING;
        }
        if (!one.isNumber()) {
            return one.scale() >= other.scale() ? one : other;
        }
        int whole = Math.max(one.wholeDigits(), other.wholeDigits());
        int scale = Math.max(one.scale(), other.scale());
        if (one.kind() == other.kind()
                && one.kind() == ColumnType.Kind.INTEGER
                && whole <= FieldType.INT64.wholeDigits()) {
            return FieldType.INT64;
        }
        return whole > FieldType.MOST_DIGITS - scale ? FieldType.DFLOAT : FieldType.decimal(whole + scale, scale);
    }

    private Node aggregate(Node input, Operation.Aggregate aggregate) {
        List<Cell> cells = new ArrayList<>();
        Map<Value, Order.By> keys = new LinkedHashMap<>();
        List<Order.By> order = new ArrayList<>();
        for (SortKey key : aggregate.keys()) {
            Order.By term = terms(input, List.of(key)).getFirst();
            Field field = input.cell(key.column()).field();
            Cell cell = Cell.of(field);
            cells.add(cell);
            keys.put(cell.value(), term);
            order.add(term.of(cell.value()));
            if (term.ignoreCase()) {
                notes.accept("Of a group's spellings of " + quote(field.name()) + ", the lowest is written.");
            }
        }
        Map<Value, Operation.Measure> measures = new LinkedHashMap<>();
        for (Operation.Measure measure : aggregate.measures()) {
            FieldType type = measure.type()
                    .orElseGet(() -> input.cell(measure.column()).field().type());
            Cell cell = Cell.of(new Field(
                    measure.target(),
                    type.isUndeclared() ? FieldType.DFLOAT : type,
                    aggregate.nullResults() && measure.statistic() != Operation.Statistic.ROWS));
            cells.add(cell);
            measures.put(cell.value(), measure);
        }
        Node.Group group = new Node.Group(keys, measures, aggregate.nullResults());
        Node node = new Node(
                stage,
                stage,
                group,
                List.of(input),
                cells,
                Order.arriving(order).total(),
                Optional.empty());
        measures.keySet().forEach(value -> Statistics.of(Reshaper.TYPING, node, value, UnaryOperator.identity()));
        return node;
    }
}
