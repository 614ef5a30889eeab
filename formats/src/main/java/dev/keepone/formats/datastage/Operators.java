package dev.keepone.formats.datastage;

import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FieldType;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.flow.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads each operator's options into what it does. */
final class Operators {
    private static final Pattern CONNECTOR =
            Pattern.compile("pxbridge|(ora|db2|odbc|tera|sybase|syb|sqlsrv|infx|hpl|xps|nz)(read|write|upsert|load)");
    private static final Pattern TABLE = Pattern.compile(
            "<TableName[^>]{0,200}><!\\[CDATA\\[([A-Za-z_][\\w$]{0,127}(?:\\.[A-Za-z_][\\w$]{0,127}){0,2})]]>");
    private static final Pattern OWN_SQL =
            Pattern.compile("<(SelectStatement|WhereClause)[^>]{0,200}><!\\[CDATA\\[\\s{0,200}[^]\\s]");

    private final Stage stage;
    private final Parameters parameters;
    private final boolean sortsItself;
    private final Consumer<String> notes;

    Operators(Stage stage, Parameters parameters, boolean sortsItself, Consumer<String> notes) {
        this.stage = stage;
        this.parameters = parameters;
        this.sortsItself = sortsItself;
        this.notes = notes;
    }

    static boolean isConnector(String operator) {
        return CONNECTOR.matcher(operator).matches();
    }

    Operation operation() {
        return switch (stage.operator().toLowerCase(Locale.ROOT)) {
            case "remdup" -> deduplicate();
            case "modify" -> modify();
            case "tsort", "psort" -> sort();
            case "copy" -> copy();
            case "same", "ordered", "roundrobin_coll", "sortmerge" -> Operation.COPY;
            case "hash", "modulus", "range", "db2part" -> new Operation.Partition(keyed().keys());
            case "roundrobin", "random" -> new Operation.Partition(List.of());
            case "entire" -> {
                notes.accept("DataStage gives every partition a copy of each row. Here there is one.");
                yield Operation.COPY;
            }
            case "funnel", "sequence" -> new Operation.Funnel(List.of());
            case "sortfunnel" -> new Operation.Funnel(keyed().keys());
            case "group" -> new Aggregation(keyed()).operation();
            case "import" -> read();
            case "export" -> write();
            case "filter", "switch", "head", "tail", "sample", "peek" -> boundary(Operation.Passes.ROWS);
            case "transform" -> boundary(Operation.Passes.ORDER);
            case "innerjoin", "leftouterjoin", "rightouterjoin", "fullouterjoin", "lookup", "merge" ->
                boundary(Operation.Passes.JOINED_COLUMNS);
            case "compare" -> boundary(Operation.Passes.COMPARED_COLUMNS);
            default -> isConnector(stage.operator()) ? connector() : boundary(Operation.Passes.NOTHING);
        };
    }

    private Operation boundary(Operation.Passes passes) {
        return new Operation.Boundary(
                "There is no translation of " + Wording.printable(stage.operator()) + " stages.", passes);
    }

    private KeyedOptions keyed() {
        return KeyedOptions.of(parameters.resolve(stage.options()));
    }

    private Operation deduplicate() {
        KeyedOptions options = keyed();
        Keep keep = Keep.FIRST;
        for (Option option : options.others()) {
            keep = switch (option.lowerCaseName()) {
                case "keep" -> option.is("last", "first") ? Keep.LAST : Keep.FIRST;
                case "first" -> Keep.FIRST;
                case "last" -> Keep.LAST;
                // Neither changes which values are equal.
                case "ebcdic", "hash" -> keep;
                default -> throw option.unsupported();
            };
        }
        return new Operation.Deduplicate(options.keys(), keep, sortsItself);
    }

    /** The specification is in quotes, and has quotes of its own, which jobs write with or without a backslash. */
    private Operation modify() {
        String text = parameters.resolve(stage.options()).strip();
        text = text.startsWith("-spec") ? text.substring("-spec".length()).strip() : text;
        if (text.startsWith("'") || text.startsWith("\"")) {
            int end = text.lastIndexOf(text.charAt(0));
            if (end == 0 || !text.substring(end + 1).isBlank()) {
                throw new KeeponeException("Its specification does not end with a quote.");
            }
            text = text.substring(1, end);
        }
        if (text.replace(";", "").isBlank()) {
            throw new KeeponeException("Its specification is empty, so the stage is unfinished.");
        }
        return new Operation.Reshape(Modify.parse(text.replace("\\'", "'")));
    }

    private Operation sort() {
        KeyedOptions options = keyed();
        if (options.keys().isEmpty()) {
            throw new KeeponeException("It has no key, so the stage is unfinished.");
        }
        boolean stable = false;
        boolean unique = false;
        List<Operation.Flag> flags = new ArrayList<>();
        for (Option option : options.others()) {
            switch (option.lowerCaseName()) {
                case "stable" -> stable = true;
                case "unique" -> unique = true;
                case "flagkey" ->
                    flags.add(new Operation.Flag("keyChange", options.keys().size()));
                case "flagcluster" -> flags.add(new Operation.Flag("clusterKeyChange", options.presorted()));
                case "nonstable", "memory", "stats", "workspace" -> {}
                default -> throw option.unsupported();
            }
        }
        if (options.presorted() > 0) {
            notes.accept("It takes its input to be sorted already on its first "
                    + Wording.count(options.presorted(), "key") + ". Here all the keys are sorted.");
        }
        return new Operation.Sort(options.keys(), stable, unique, List.copyOf(flags));
    }

    /** A Data Set stage is a copy from or to a stored data set. */
    private Operation copy() {
        if (stage.inputs().size() == 1
                && stage.inputs().getFirst().isStored()
                && stage.inputs().getFirst().adapter().isEmpty()
                && stage.outputs().stream().noneMatch(Stage.Port::isStored)) {
            return new Operation.Read(List.of(), Optional.empty(), Optional.empty(), Optional.empty());
        }
        boolean onlyStores = stage.outputs().stream()
                .allMatch(port -> port.isStored() && port.adapter().isEmpty());
        return onlyStores && !stage.outputs().isEmpty()
                ? new Operation.Write(List.of(), Optional.empty())
                : Operation.COPY;
    }

    private Operation read() {
        List<Option> options = Option.in(stage.options());
        Optional<RecordSchema> schema = schema(options);
        List<Field> fields = new ArrayList<>(schema.map(RecordSchema::fields).orElse(List.of()));
        for (String name : List.of("filter", "first", "recordNumberField")) {
            if (Option.find(options, name).isPresent()) {
                notes.accept("Its option -" + name + " is not applied. Its input must be the rows that result.");
            }
        }
        Optional<String> fileName = Option.find(options, "sourceNameField").map(Option::value);
        Optional<String> rowNumber = Option.find(options, "recordNumberField").map(Option::value);
        Set<String> names = fields.stream().map(Field::name).collect(Collectors.toSet());
        if (schema.isPresent()) {
            fileName.filter(names::add).ifPresent(name -> fields.add(new Field(name, FieldType.STRING, false)));
            rowNumber.filter(names::add).ifPresent(name -> fields.add(new Field(name, FieldType.INT64, false)));
        }
        return new Operation.Read(fields, schema.map(RecordSchema::format), Optional.empty(), fileName);
    }

    private Operation write() {
        List<Option> options = Option.in(stage.options());
        Optional<RecordSchema> schema = schema(options);
        for (String name : List.of("filter", "append")) {
            Option.find(options, name).ifPresent(option -> notes.accept("Its option -" + name + " is not applied."));
        }
        return new Operation.Write(
                schema.map(RecordSchema::fields).orElse(List.of()), schema.map(RecordSchema::format));
    }

    /** Parameters count only here: the paths among the other options are never used. */
    private Optional<RecordSchema> schema(List<Option> options) {
        boolean header = Option.find(options, "firstLineColumnNames").isPresent();
        Optional<RecordSchema> schema = Option.find(options, "schema")
                .map(option -> RecordSchema.parse(parameters.resolve(String.join(" ", option.values())), header));
        if (Option.find(options, "schemafile").isPresent()) {
            notes.accept("Its schema file is not read.");
            return Optional.empty();
        }
        return schema.filter(found -> !found.fields().isEmpty());
    }

    /** Of a connector's settings, only a plain table name is used. */
    private Operation connector() {
        if (!stage.inputs().isEmpty()) {
            return stage.outputs().isEmpty()
                    ? new Operation.Write(List.of(), Optional.empty())
                    : boundary(Operation.Passes.NOTHING);
        }
        Matcher table = TABLE.matcher(stage.options());
        boolean hasOwnSql = OWN_SQL.matcher(stage.options()).find();
        if (hasOwnSql) {
            notes.accept("It runs a query of its own. Its input stands for that query's rows.");
        }
        return new Operation.Read(
                List.of(),
                Optional.empty(),
                !hasOwnSql && table.find() ? Optional.of(table.group(1)) : Optional.empty(),
                Optional.empty());
    }
}
