package dev.keepone.formats.datastage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Ties;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.core.flow.Plan;
import dev.keepone.core.sql.Dialect;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rows that scripts give, on DuckDB and on PostgreSQL. */
class StagesTest extends Exports {
    private static final List<Field> FIELDS = Engines.fields("k:string v:int32 n:int32");
    private static final List<String> ROWS =
            List.of("a|5|1", "A|7|2", "a|7|3", "b|null|4", "b|2|5", "null|1|6", "null|3|7");

    private Plan plan(String script, List<String> rowOrder, Ties ties) throws IOException {
        Map<String, List<Field>> columns = Map.of("In", FIELDS, "T_rows", FIELDS);
        return Plan.of(
                load(write("# A script\n" + script), Map.of()).flow(),
                new Plan.Settings(Optional.empty(), columns, rowOrder, ties, false));
    }

    /** Takes the script, and then the rows of its last output. The column n gives the row order. */
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            remdup -key k < In.v > [modify (keep n;)] o.v                                                  ~ 1 2 4 6
            remdup -keep last -key k < In.v > [modify (keep n;)] o.v                                       ~ 2 3 5 7
            remdup -last -key k -ci -key v -cs < In.v > [modify (keep n;)] o.v                             ~ 1 3 4 5 6 7
            remdup < In.v > [modify (keep v;)] o.v                                                         ~ null 1 2 3 5 7
            tsort -stable -key k -ci -key v -desc < In.v | remdup -key k -ci | modify 'keep n'             ~ 2 4 7
            tsort -key k -ci -key v -desc -nulls last < In.v | remdup -key k -ci | modify 'keep n'         ~ 2 5 7
            tsort -stable -key k -ci -key v < In.v | remdup -last -key k -ci | modify 'keep n'             ~ 3 5 7
            tsort -key k -key v -desc -nulls last < In.v | same | modify 'j=k; drop v' | hash -key j | copy | remdup -key j ~ A|2 a|3 b|5 null|7
            tsort -key v -desc -nulls last < In.v | tsort -stable -key k | remdup -key k | modify 'keep n' ~ 2 3 5 7
            tsort -key v -desc -nulls last < In.v | tsort -key k | remdup -key k | modify 'keep n'         ~ 1 2 4 6
            tsort -key v -key k < In.v | modify 'v:int64=v' | remdup -key v | modify 'keep n'              ~ 1 2 4 5 6 7
            tsort -stable -unique -key k -ci < In.v | modify 'keep n'                                      ~ 1 4 6
            tsort -key k -flagKey < In.v | modify 'keep n, keyChange'                                      ~ 1|1 2|1 3|0 4|1 5|0 6|1 7|0
            remdup -key k < In.v | remdup -last -key k -ci | modify 'keep n'                               ~ 2 4 6
            remdup -key j < [modify (j=uppercase_string(k);)] In.v | modify 'keep n'                       ~ 1 4 6
            tsort -key k -key v -desc -nulls last < In.v | transform [ident('T')] > T:rows.v; remdup -key k < T:rows.v | modify 'keep n' ~ 2 3 5 7
            hash -key k < In.v > a.v > [modify (v=n; keep k,n;)] b.v; sequence < a.v < b.v | remdup -last -key k | modify 'keep v' ~ 2 3 5 7
            hash -key k < In.v > a.v > b.v; sortfunnel -key k -key v < a.v < b.v | remdup -last -key k | modify 'keep n' ~ 2 3 5 7
            hash -key k < In.v | group -hash -key k -ci -countField c -reduce v -sum s -max m -preserveType -mean a -missing x | modify 'drop a' ~ A|3|19|7|0 b|2|2|2|1 null|2|4|3|0
            hash -key k < In.v | group -key k -nul_res -reduce v -var r -range g -uss u -css c -min l -decimal 4,1 ~ A|null|0|49|null|7.0 a|2|2|74|2|5.0 b|null|0|4|null|2.0 null|2|2|10|2|1.0
            modify 'v=n; n=v; w=v; drop k' < In.v | remdup -key w | modify 'keep v, n'                     ~ 1|5 2|7 4|null 5|2 6|1 7|3
            """)
    void rows(String script, String expected) throws Exception {
        Plan plan = plan(script, List.of("n"), Ties.STABLE);
        assertThat(plan.verdicts())
                .filteredOn(verdict -> !verdict.kind().equals("transform"))
                .allMatch(Plan.Verdict::translated);
        for (Dialect dialect : List.of(Dialect.DUCKDB, Dialect.POSTGRES, Dialect.ANSI)) {
            FlowSql.Options options = new FlowSql.Options(
                    dialect, inlet -> Engines.table(dialect, FIELDS, ROWS), false, FlowSql.Ordering.SORTED);
            String query =
                    FlowSql.query(plan, plan.outlets().getLast(), options).toString();
            assertThat(Engines.rows(dialect, query)).as(query).containsExactlyInAnyOrder(expected.split(" "));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            tsort -key v < In.v | remdup -key k               ~ does not bring together the rows that are equal in "k"
            tsort -key k -key v -key n < In.v | remdup -key k -key n ~ does not bring together
            tsort -key k < In.v | remdup -key k -ci           ~ does not bring together
            tsort -key k -ci < In.v | remdup -key k           ~ does not bring together
            remdup -key k -collation_sequence fr_FR < In.v    ~ locale's collation
            tsort -key v < In.v | filter | remdup -key k      ~ does not bring together
            modify 'v:decimal[4,1]=v' < In.v | tsort -key v -key k | modify 'v:int32=v' | remdup -key v -key k ~ does not bring together
            remdup -key k v < In.v                            ~ Its option -key takes one value, and has 2.
            remdup -key k -ci v < In.v                        ~ Its option -ci takes no value, and has 1.
            remdup -key k -fuzzy < In.v                       ~ Its option -fuzzy has no translation.
            remdup -key kk < In.v                             ~ Did you mean "k"?
            remdup -key k < In.v < Other.v                    ~ It takes one input link, and has 2.
            """)
    void refusals(String script, String reason) throws IOException {
        Plan plan = plan(script, List.of(), Ties.STABLE);
        assertThat(plan.verdicts().getLast().reason()).contains(reason);
        assertThatThrownBy(() -> plan.outlets().get(0).inlets().get(0).requireTranslated())
                .hasMessageContaining(reason);
    }

    @Test
    void departuresAreNoted() throws IOException {
        Plan plan = plan("hash -key v < In.v | remdup -key K", List.of(), Ties.STABLE);
        assertThat(plan.notes(plan.outlets()))
                .satisfiesExactly(
                        note -> assertThat(note).contains("can put equal keys in different partitions"),
                        note -> assertThat(note).contains("defines no order"));
    }

    @Test
    void aLoneStageIsOnePlainQuery() throws IOException {
        Plan plan = plan(
                stage(
                        "One",
                        "remdup",
                        "-keep last\n-key 'k'\n-key 'v'",
                        "0< [] 'In:rows.v'\n0> [modify (\nkeep\n  n,k;\n)] 'One:out.v'"),
                List.of(),
                Ties.ANY);
        FlowSql.Options options = new FlowSql.Options(Dialect.ANSI, inlet -> "t", false, FlowSql.Ordering.SORTED);
        assertThat(FlowSql.query(plan, plan.outlets().get(0), options).toString())
                .isEqualToIgnoringWhitespace(
                        "SELECT n, k FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k, v ORDER BY k DESC, v DESC) AS _row_num FROM t) AS ranked WHERE _row_num = 1");
        assertThat(plan.notes(plan.outlets())).isEmpty();
    }
}
