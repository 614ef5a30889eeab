package dev.keepone.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.Script;
import dev.keepone.core.sql.Scripts;
import dev.keepone.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * What the printed scripts must do on an engine with transactions. They are run as by the most careless client, which
 * goes on after an error.
 */
public abstract class ScriptConformance extends SqlConformance {
    private static final String BACKUP = TABLE + "_backup";
    private static final String BATCH = "sample_batch";
    private static final Sample ORDERS = Sample.of("k:integer|v:integer|note:text", "1|1|old", "1|2|new", "2|1|only")
            .numbered();

    @TestFactory
    protected Stream<DynamicTest> deleteScripts() {
        // Without a row id or a primary key there is no delete.
        boolean hasRowId = !engine().dialect().rowId().isEmpty();
        return tests(
                changes()
                        .filter(example ->
                                hasRowId || example.sample().rowOrder().isPresent()),
                example -> {
                    assertThat(errorsOf(
                                    scripts(example.sample(), example.rule()).delete()))
                            .isEmpty();
                    assertTable(
                            example,
                            TABLE,
                            new Reference(example.sample(), example.rule())
                                    .outcome()
                                    .kept());
                });
    }

    @TestFactory
    protected Stream<DynamicTest> rebuildScripts() {
        return tests(changes(), example -> {
            assertThat(errorsOf(scripts(example.sample(), example.rule()).rebuild()))
                    .isEmpty();
            assertTable(
                    example,
                    TABLE,
                    new Reference(example.sample(), example.rule()).outcome().kept());
            assertTable(example, BACKUP, example.sample().rows());
        });
    }

    /** Two batches, the second merged twice, must give what one run on all the rows gives. */
    @TestFactory
    protected Stream<DynamicTest> mergeScripts() {
        Stream<Case> mergeable = changes()
                .filter(example -> example.rule().keep() != Keep.NONE)
                .filter(example -> new Reference(example.sample(), example.rule())
                                .outcome()
                                .summary()
                                .keylessRows()
                        == 0);
        return tests(mergeable, example -> {
            Schema schema = example.sample().schema();
            List<List<String>> rows = example.sample().rows();
            Script merge =
                    scripts(new Sample(schema, List.of()), example.rule()).merge(TableName.parse(BATCH));
            List<List<String>> later = rows.subList(rows.size() / 2, rows.size());
            for (List<List<String>> batch : List.of(rows.subList(0, rows.size() / 2), later, later)) {
                engine().load(BATCH, new Sample(schema, batch));
                assertThat(errorsOf(merge)).isEmpty();
            }
            assertTable(
                    example,
                    TABLE,
                    new Reference(example.sample(), example.rule()).outcome().kept());
        });
    }

    @Test
    void aQueryWithoutAColumnListGivesTheSurvivorsOfATableOrAView() throws Exception {
        SqlEngine engine = engine();
        engine.execute("CREATE TABLE unlisted (k INTEGER, v INTEGER)");
        engine.execute("INSERT INTO unlisted VALUES (1, 1), (1, 2), (NULL, 3), (NULL, 4)");
        engine.execute("CREATE VIEW unlisted_view AS SELECT * FROM unlisted");
        Rule rule = Rule.builder()
                .key(Key.of(List.of("k")))
                .order(RuleSyntax.order("v desc"))
                .build();
        for (String source : List.of("unlisted", "unlisted_view")) {
            Queries queries = new Queries(rule, Relation.table(engine.dialect(), TableName.parse(source)));
            String query = queries.selectAllowingLeftover().toString();
            if (engine.dialect() == Dialect.SQLITE && source.endsWith("view")) {
                assertThatThrownBy(() -> engine.query(query)).hasMessageMatching("(?s).*(_rowid_|a view needs).*");
                continue;
            }
            SqlEngine.Result kept = engine.query(query);
            assertThat(kept.columns())
                    .isEqualTo(Stream.concat(Stream.of("k", "v"), queries.leftoverColumn().stream())
                            .toList());
            assertThat(kept.rows().stream().map(row -> row.get(1))).containsExactlyInAnyOrder("2", "3", "4");
        }
    }

    @Test
    protected void scriptsStopAtTheRemovalLimit() throws Exception {
        Rule limited = latest().maxRemoved(RemovalLimit.parse("33%")).build();
        assertStops(scripts(ORDERS, limited).delete(), "more rows would go than --max-removed 33% allows");
        assertStops(scripts(ORDERS, limited).rebuild(), "more rows would go than --max-removed 33% allows");
        Rule allowed = latest().maxRemoved(RemovalLimit.parse("1")).build();
        assertThat(errorsOf(scripts(ORDERS, allowed).delete())).isEmpty();
    }

    @Test
    protected void deleteRollsBackWhenTheRowsAreNotToldApart() throws Exception {
        Relation relation = engine().load(TABLE, ORDERS)
                .withSchema(new Schema(ORDERS.schema().columns(), List.of("v")));
        assertStops(scripts(latest().build(), relation).delete(), "not as planned");
    }

    @Test
    protected void scriptsStopWhenTheSchemaLacksAColumn() throws Exception {
        List<Column> withoutNote = ORDERS.schema().columns().subList(0, 3);
        engine().execute("DROP TABLE IF EXISTS " + BACKUP);
        Relation relation = engine().load(TABLE, ORDERS).withSchema(new Schema(withoutNote, List.of("seq")));
        assertStops(scripts(latest().build(), relation).rebuild(), "column");
        assertStops(
                scripts(Rule.builder().key(Key.allExcept(List.of("seq", "v"))).build(), relation)
                        .delete(),
                "column");
    }

    @Test
    protected void scriptsStopOnAMisspeltColumn() throws Exception {
        List<Column> columns = new ArrayList<>(ORDERS.schema().columns());
        columns.set(2, columns.get(2).named("no such"));
        engine().execute("DROP TABLE IF EXISTS " + BACKUP);
        Relation relation = engine().load(TABLE, ORDERS).withSchema(new Schema(columns, List.of("seq")));
        Rule rule = latest().order(RuleSyntax.order("no such")).build();
        assertStops(scripts(rule, relation).delete(), "no such");
        assertStops(scripts(rule, relation).rebuild(), "no such");
    }

    @Test
    protected void mergeRefusesARepeatedTargetKeyAndKeylessRows() throws Exception {
        Script merge = scripts(ORDERS, latest().build()).merge(TableName.parse(BATCH));
        engine().load(
                        BATCH,
                        Sample.of("k:integer|v:integer|note:text", "1|3|newer", "7|1|other")
                                .numbered());
        assertStops(merge, "the target repeats a key of the batch");
        engine().load(
                        BATCH,
                        Sample.of("k:integer|v:integer|note:text", "|3|none", "7|1|other")
                                .numbered());
        assertStops(merge, "the batch has rows with no key");
    }

    @Test
    protected void scriptsLeaveChildRowsAlone() throws Exception {
        Scripts scripts = scripts(ORDERS, latest().build());
        // DuckDB has no cascades, and takes only a constraint for a parent key.
        boolean cascades = engine().dialect() != Dialect.DUCKDB;
        engine().execute(
                        cascades
                                ? "CREATE UNIQUE INDEX sample_seq ON " + TABLE + " (seq)"
                                : "ALTER TABLE " + TABLE + " ADD PRIMARY KEY (seq)");
        engine().execute("CREATE TABLE sample_child (seq BIGINT, FOREIGN KEY (seq) REFERENCES " + TABLE + " (seq)"
                + (cascades ? " ON DELETE CASCADE)" : ")"));
        try {
            engine().execute("INSERT INTO sample_child VALUES (1)");
            assertStops(scripts.delete(), "foreign key");
            assertStops(scripts.rebuild(), "foreign key");
            assertThat(engine().query("SELECT * FROM sample_child").rows()).hasSize(1);
        } finally {
            engine().execute("DROP TABLE sample_child");
        }
    }

    private static Rule.Builder latest() {
        return Rule.builder().key(Key.of(List.of("k"))).order(RuleSyntax.order("v desc"));
    }

    private Stream<Case> changes() {
        return cases().filter(example -> refusal(example).isEmpty())
                .filter(example -> example.rule().projection().changesNothing())
                .filter(example -> example.rule().rank().isEmpty());
    }

    private static Stream<DynamicTest> tests(Stream<Case> cases, ThrowingConsumer<Case> test) {
        return DynamicTest.stream(cases, Case::name, test);
    }

    private Scripts scripts(Sample sample, Rule rule) throws Exception {
        engine().execute("DROP TABLE IF EXISTS " + BACKUP);
        return scripts(rule, load(TABLE, sample, rule));
    }

    private static Scripts scripts(Rule rule, Relation relation) {
        return new Scripts(rule, TableName.parse(TABLE), relation);
    }

    private List<String> errorsOf(Script script) {
        List<String> errors = new ArrayList<>();
        for (String statement : script.statements()) {
            try {
                engine().execute(statement);
            } catch (Exception e) {
                errors.add(e.getMessage() + (errors.isEmpty() ? "" : " in " + statement));
            }
        }
        return errors;
    }

    private void assertStops(Script script, String message) throws Exception {
        assertThat(errorsOf(script)).first().asString().contains(message);
        assertThat(engine().query("SELECT * FROM " + TABLE).rows()).containsExactlyInAnyOrderElementsOf(ORDERS.rows());
    }

    private void assertTable(Case example, String table, List<List<String>> rows) throws Exception {
        assertRows(
                example,
                example.sample().schema().columns(),
                engine().query("SELECT * FROM " + table).rows(),
                rows);
    }
}
