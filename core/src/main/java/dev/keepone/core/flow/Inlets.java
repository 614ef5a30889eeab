package dev.keepone.core.flow;

import dev.keepone.core.Columns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Makes the nodes that read a flow's inputs, with the best columns that are known for each. */
final class Inlets {
    private final Plan.Settings settings;
    private final Map<String, Step> consumers = new HashMap<>();
    private final Map<String, Inlet> byName = new LinkedHashMap<>();

    Inlets(Flow flow, Plan.Settings settings) {
        this.settings = settings;
        flow.steps().forEach(step -> step.inputs().forEach(link -> consumers.put(link.id(), step)));
    }

    /** The columns of a link, and whether it may have others. */
    private record Known(List<Field> fields, boolean isOpen) {
        static final Known NOTHING = new Known(List.of(), true);
    }

    List<Inlet> all() {
        return List.copyOf(byName.values());
    }

    void forget() {
        byName.clear();
    }

    static List<String> aliases(String stage, Link link) {
        return List.of(
                stage, link.name(), stage + ":" + link.name(), stage + "." + link.name(), stage + "_" + link.name());
    }

    static String untranslated(Step step, String reason) {
        return step.label() + " is not translated. " + reason;
    }

    /** For a link whose start the flow lacks. */
    Node loose(Link link) {
        String name = byName.containsKey(link.producer()) ? link.producer() + "_" + link.name() : link.producer();
        Known known = link.declared().isEmpty() ? Known.NOTHING : new Known(link.declared(), false);
        return scan(plain(name, link, known, Optional.empty(), false));
    }

    Node source(Step step, Operation.Read read, Link link, Consumer<String> notes) {
        Known known = read.fields().isEmpty() ? declared(link, Known.NOTHING) : new Known(read.fields(), false);
        if (read.fields().isEmpty() && link.propagates() && !known.fields().isEmpty()) {
            notes.accept("Columns that its link does not declare would flow too, and are left out.");
            known = new Known(known.fields(), false);
        }
        String name = step.outputs().size() == 1 ? step.name() : step.name() + "_" + link.name();
        Inlet plain = plain(name, link, known, Optional.empty(), false);
        Node scan = scan(new Inlet(
                plain.name(),
                plain.aliases(),
                read.table().orElse(plain.name()),
                plain.fields(),
                plain.isOpen(),
                read.format(),
                read.fileNameColumn(),
                Optional.empty(),
                false));
        // Without a schema of its own, the source's columns are those that its adapter gives.
        return read.fields().isEmpty() || link.adapter().changesNothing()
                ? scan
                : Reshaper.after(scan, link.adapter(), step.name(), notes).named(step.name() + "_" + link.name());
    }

    /** For a boundary's output. A sort before a stage that keeps the order still decides who survives after it. */
    Node after(Step step, Link link, List<Node> inputs, Operation.Boundary boundary) {
        Known known = declared(link, inferred(inputs, boundary.passes()));
        Optional<String> origin = Optional.of(untranslated(step, boundary.reason()));
        Node scan = scan(plain(step.name() + "_" + link.name(), link, known, origin, false));
        boolean keepsOrder = boundary.passes() == Operation.Passes.ROWS || boundary.passes() == Operation.Passes.ORDER;
        if (!keepsOrder || inputs.isEmpty()) {
            return scan;
        }
        Node ordered = inOrderOf(inputs.getFirst(), scan, link.copies());
        // If a key did not come through, nothing says that the sort was meant for what follows.
        return ordered.order.sorted().size() == inputs.getFirst().order.sorted().size()
                ? ordered
                : withOrder(ordered, ordered.order.used());
    }

    Node refused(Step step, Link link, List<Node> inputs, String reason) {
        Known known = declared(
                link,
                step.operation() instanceof Operation.Deduplicate
                        ? inferred(inputs, Operation.Passes.ROWS)
                        : Known.NOTHING);
        return scan(plain(step.name() + "_" + link.name(), link, known, Optional.of(untranslated(step, reason)), true));
    }

    /** For the input of a stage that is wanted alone. */
    Node inPlaceOf(Node node, Link link) {
        Known known = new Known(node.fields(), node.open.isPresent());
        Inlet inlet =
                node.work instanceof Node.Scan scan && scan.inlet().origin().isEmpty()
                        ? scan.inlet()
                        : plain(link.producer() + "_" + link.name(), link, known, Optional.empty(), false);
        return inOrderOf(node, scan(inlet), Optional.empty());
    }

    private static Node inOrderOf(Node before, Node scan, Optional<Map<String, String>> copies) {
        List<Order.By> terms = new ArrayList<>();
        for (Order.By term : before.order.sorted()) {
            Optional<Cell> copy = copyOf(term.value()::equals, before, scan, copies)
                    .or(() -> copyOf(term.value()::sharesOrigin, before, scan, copies));
            if (copy.isEmpty()) {
                break;
            }
            terms.add(term.through(copy.get().value()));
        }
        return withOrder(
                scan,
                new Order(
                        terms,
                        scan.order.arrival(),
                        scan.order.isTotal(),
                        before.order.sorter(),
                        Optional.empty(),
                        terms.size() < before.order.sorted().size()));
    }

    private static Optional<Cell> copyOf(
            Predicate<Value> wanted, Node before, Node scan, Optional<Map<String, String>> copies) {
        return scan.cells.stream()
                .filter(cell -> {
                    String source = copies.map(known -> known.getOrDefault(cell.name(), ""))
                            .orElse(cell.name());
                    return before.cells.stream()
                            .anyMatch(old -> old.name().equalsIgnoreCase(source) && wanted.test(old.value()));
                })
                .findFirst();
    }

    private static Node withOrder(Node scan, Order order) {
        return new Node(scan.name, scan.stage, scan.work, scan.inputs, scan.cells, order, scan.open);
    }

    private static Known inferred(List<Node> inputs, Operation.Passes passes) {
        List<Field> fields = new ArrayList<>();
        if (inputs.isEmpty() || passes == Operation.Passes.NOTHING || passes == Operation.Passes.ORDER) {
            return Known.NOTHING;
        }
        if (passes == Operation.Passes.COMPARED_COLUMNS) {
            fields.add(new Field("result", FieldType.parse("int8"), false));
        }
        for (int index = 0; index < inputs.size(); index++) {
            for (Field field : inputs.get(index).fields()) {
                fields.add(
                        switch (passes) {
                            case COMPARED_COLUMNS -> field.named((index == 0 ? "first." : "second.") + field.name());
                            case JOINED_COLUMNS -> new Field(field.name(), field.type(), true);
                            case NOTHING, ROWS, ORDER -> field;
                        });
            }
        }
        return new Known(distinct(fields), inputs.stream().anyMatch(input -> input.open.isPresent()));
    }

    /** What the design declares for the link, or else what its adapter shows, and then what else may flow. */
    private static Known declared(Link link, Known flowing) {
        Modify adapter = link.adapter();
        if (!link.declared().isEmpty() && (!link.propagates() || !adapter.keep().isEmpty())) {
            return new Known(link.declared(), false);
        }
        List<Field> fields = new ArrayList<>(link.declared());
        Map<String, Field> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        flowing.fields().forEach(field -> known.put(field.name(), field));
        Set<String> gone = new HashSet<>(adapter.drop());
        Map<String, Field> assigned = new HashMap<>();
        for (Modify.Assignment assignment : adapter.assignments()) {
            Field source = known.getOrDefault(assignment.source(), unknown(assignment.source()));
            assigned.put(
                    assignment.target(),
                    new Field(
                            assignment.target(),
                            assignment.type().orElse(source.type()),
                            assignment.nulls() != Modify.Nulls.FORBIDDEN));
            gone.add(source.name());
        }
        adapter.mentioned()
                .forEach(name -> fields.add(assigned.getOrDefault(name, known.getOrDefault(name, unknown(name)))));
        if (adapter.keep().isEmpty()) {
            flowing.fields().stream()
                    .filter(field -> !gone.contains(field.name()))
                    .forEach(fields::add);
        }
        return new Known(
                distinct(fields),
                flowing.isOpen() && adapter.keep().isEmpty() && link.declared().isEmpty());
    }

    private static Field unknown(String name) {
        return new Field(name, FieldType.UNKNOWN, true);
    }

    private static List<Field> distinct(List<Field> fields) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return fields.stream().filter(field -> names.add(field.name())).toList();
    }

    private Inlet plain(String name, Link link, Known known, Optional<String> origin, boolean isRefused) {
        List<Field> fields = new ArrayList<>(known.fields());
        if (known.isOpen()) {
            NamedColumns.after(link, consumers).forEach(column -> fields.add(unknown(column)));
        }
        return new Inlet(
                name,
                aliases(link.producer(), link),
                name,
                distinct(fields),
                known.isOpen(),
                Optional.empty(),
                Optional.empty(),
                origin,
                isRefused);
    }

    private Node scan(Inlet declared) {
        List<Field> given = settings.columns().get(declared.name());
        Inlet inlet = given == null ? declared : declared.with(given);
        byName.put(inlet.name(), inlet);
        List<Cell> cells = inlet.fields().stream().map(Cell::of).toList();
        Columns columns =
                new Columns(inlet.name(), cells.stream().map(Cell::name).toList());
        List<Order.By> arrival = new ArrayList<>();
        for (String column : settings.rowOrder()) {
            columns.matches(column)
                    .forEach(index ->
                            arrival.add(Order.By.rising(cells.get(index).value())));
        }
        Value position = Value.counter("position");
        if (settings.numbered()) {
            arrival.add(Order.By.rising(position));
        }
        Order order = settings.numbered() ? Order.arriving(arrival).total() : Order.arriving(arrival);
        return new Node(
                inlet.name(),
                inlet.name(),
                new Node.Scan(inlet, position),
                List.of(),
                cells,
                order,
                inlet.isOpen() ? Optional.of(inlet) : Optional.empty());
    }
}
