package dev.keepone.flows;

import static dev.keepone.core.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.core.flow.CellText;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FileFormat;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Delimited text. A value that its column's type cannot hold stops the run, with its line. */
final class TextFeed implements Feed {
    private final TextColumns columns;
    private final Table table;
    private final Workshop workshop;

    TextFeed(TextColumns columns, Workshop workshop) {
        this.columns = columns;
        this.table = columns.table();
        this.workshop = workshop;
    }

    @Override
    public List<Field> fields() {
        return columns.fields();
    }

    @Override
    public Optional<Delimited> layout() {
        if (table.isEmpty()) {
            return Optional.of(Delimited.PLAIN);
        }
        return Optional.of(new Delimited(
                table.files().get(0).layout().dialect().separator(),
                new String(table.lineEnd(), UTF_8),
                table.options().hasHeader() || columns.inlet().format().isPresent(),
                table.firstSource().encoding(),
                Optional.empty()));
    }

    @Override
    public Map<String, String> load(FlowSql.Part part) {
        List<Field> fields = columns.fields();
        List<Field> stored = fields.stream()
                .filter(field -> columns.positions().containsKey(field.name()))
                .toList();
        List<String> ranks =
                table.isEmpty() ? List.of() : List.copyOf(part.ranks().keySet());
        List<String> ranked = ranks.stream()
                .map(rank -> table.columns()
                        .names()
                        .get(positionOf(Objects.requireNonNull(part.ranks().get(rank)))))
                .toList();
        Staging staging = new Staging(
                table, stored.stream().map(field -> positionOf(field.name())).toList(), ranked, workshop);
        if (columns.inlet().format().isPresent()) {
            staging.refuseShortRows();
        }
        String staged = staging.write();

        List<String> converted = new ArrayList<>();
        List<String> kept = new ArrayList<>(List.of(Staging.POSITION));
        List<String> named = new ArrayList<>();
        StringBuilder fault = new StringBuilder("CASE WHEN FALSE THEN 0");
        StringBuilder cut = new StringBuilder("0");
        for (Field field : fields) {
            int index = stored.indexOf(field);
            String text = index >= 0 ? text(field, "c" + index) : fileName();
            String value = "v" + converted.size();
            converted.add(
                    CellText.read(text, field.type(), columns.format(field).flatMap(FileFormat.Cell::pattern)) + " AS "
                            + value);
            kept.add(value);
            named.add(value + " AS " + Workshop.name(field.name()));
            if (!field.type().isText()) {
                fault.append(" WHEN " + value + " IS NULL" + (field.nullable() ? " AND " + text + " IS NOT NULL" : "")
                        + " THEN " + index);
            } else if (field.type().size() > 0) {
                cut.append(" + CASE WHEN STRLEN(" + text + ") > STRLEN(" + value + ") THEN 1 ELSE 0 END");
            }
        }
        for (String rank : ranks) {
            kept.add("r" + ranks.indexOf(rank));
            named.add("r" + ranks.indexOf(rank) + " AS " + Workshop.name(rank));
        }
        String typed = workshop.newName();
        part.position().ifPresent(name -> named.add(typed + "." + Staging.POSITION + " AS " + Workshop.name(name)));
        converted.add(0, "*");
        workshop.duckDb.execute(
                "CREATE TABLE " + typed + " AS SELECT " + String.join(", ", kept) + ", " + fault + " END AS fault, "
                        + cut + " AS cut FROM (SELECT " + String.join(", ", converted) + " FROM " + staged + ")");
        check(typed, staged, stored);
        workshop.duckDb.execute(
                "CREATE VIEW " + part.name() + " AS SELECT " + String.join(", ", named) + " FROM " + typed);
        return table.isEmpty() ? part.ranks() : Map.of();
    }

    private int positionOf(String field) {
        return Objects.requireNonNull(columns.positions().get(field));
    }

    /** In a job's own format, text is null only if it is the format's null. Elsewhere an empty cell is. */
    private String text(Field field, String cell) {
        Optional<FileFormat.Cell> format = columns.format(field);
        Optional<String> nullText = format.flatMap(FileFormat.Cell::nullText).filter(_ -> field.nullable());
        if (!field.type().isText()) {
            String value = nullText.map(text -> "NULLIF(" + cell + ", " + Workshop.literal(text) + ")")
                    .orElse(cell);
            return field.nullable() ? "CASE WHEN TRIM(" + cell + ") <> '' THEN " + value + " END" : value;
        }
        String orEmpty = "COALESCE(" + cell + ", '')";
        if (format.isEmpty()) {
            return field.nullable() ? cell : orEmpty;
        }
        return nullText.map(text -> "NULLIF(" + orEmpty + ", " + Workshop.literal(text) + ")")
                .orElse(orEmpty);
    }

    private String fileName() {
        StringBuilder cases = new StringBuilder("CASE WHEN FALSE THEN ''");
        for (TextFile file : table.files()) {
            cases.append(" WHEN " + Staging.POSITION + " < "
                    + (file.origin() + file.source().size()) + " THEN "
                    + Workshop.literal(file.source().name()));
        }
        return cases + " END";
    }

    private void check(String typed, String staged, List<Field> stored) {
        List<String> found = workshop.duckDb
                .query(
                        "SELECT COUNT(fault), MIN(position) FILTER (fault IS NOT NULL), ARG_MIN(fault, position), COALESCE(SUM(cut), 0), MIN(position) FILTER (cut > 0) FROM "
                                + typed)
                .get(0);
        long faults = Long.parseLong(found.get(0));
        if (faults > 0) {
            Field field = stored.get(Integer.parseInt(found.get(2)));
            String value = workshop.duckDb
                    .query("SELECT c" + found.get(2) + " FROM " + staged + " WHERE position = " + found.get(1))
                    .get(0)
                    .get(0);
            throw new KeeponeException(table.locate(Long.parseLong(found.get(1))) + ": " + quote(field.name())
                    + (value.isEmpty()
                            ? " is empty, and the job declares it not nullable."
                            : " is " + quote(value) + ", which is not the " + field.type() + " that the job declares.")
                    + " DataStage would reject the row. Correct or remove "
                    + (faults == 1 ? "it." : "the " + Wording.count(faults, "such row") + "."));
        }
        long cut = Long.parseLong(found.get(3));
        if (cut > 0) {
            workshop.notes.add(Wording.count(cut, "value") + " longer than the job declares "
                    + (cut == 1 ? "was" : "were") + " cut short, as DataStage does; the first at "
                    + table.locate(Long.parseLong(found.get(4))) + ".");
        }
    }
}
