package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RuleFilesTest extends Workspace {
    private static final String COSTS = "k,cost,v\n1,9,a\n1,10,b\n1,10,c\n1,,d\n2,,e\n2,,f\n,1,g\n,2,h\n";

    private void cdap(String filter) {
        write("cdap.json", """
                {"name": "Deduplicate", "properties": {"uniqueFields": "k", "filterOperation": "%s"}}""".formatted(filter));
    }

    private void pipeline(String costType) {
        write("pipeline.json", """
                {"stages": [{"name": "d", "plugin": {"name": "Deduplicate",
                  "properties": {"uniqueFields": "k", "filterOperation": "cost:max"}},
                  "outputSchema": {"fields": [{"name": "k", "type": "int"}, {"name": "cost", "type": "%s"}]}}]}
                """.formatted(costType));
    }

    @Test
    void printsTypedOptionsAsAFileThatMeansTheSame() {
        String options = "-k k --ignore-case --max cost --keep last --drop cost --rename w=v --max-removed 50%";
        String yaml = output("rule " + options, "");
        assertThat(yaml).isEqualTo("""
                # Of the rows with the same "k" (ignoring case), keeps the one with the highest "cost"; a tie goes to \
                the last. Rows with no key are all kept. It drops "cost" and renames "v" to "w". It stops rather than \
                remove more than 50% of the rows.
                version: 1
                key: [k]
                ignore-case: true
                order-by:
                  - max: cost
                keep: last
                null-keys: keep
                ties: stable
                drop: [cost]
                rename:
                  w: v
                max-removed: 50%
                """);
        write("rule.yaml", yaml);
        assertThat(output("rule --rule @rule.yaml", "")).isEqualTo(yaml);
        assertThat(output("run --rule @rule.yaml", COSTS)).isEqualTo("k,w\n1,c\n2,f\n,g\n,h\n");
    }

    @Test
    void cdapGivesATieToTheLaterRowAndNullsToTheFirst() {
        cdap("cost:max");
        String survivors = "k,cost,v\n1,10,c\n2,,e\n,2,h\n";
        assertThat(output("run --rule @cdap.json", COSTS)).isEqualTo(survivors);
        write("printed.yaml", output("rule --rule @cdap.json", ""));
        assertThat(output("run --rule @printed.yaml", COSTS)).isEqualTo(survivors);
        assertThat(output("find --rule @cdap.json", COSTS)).contains("the last wins", "the first wins");
    }

    @Test
    void aTypedOrderIsNotReversedByCdapsTieBreak() {
        cdap("cost:min");
        assertThat(output("run --rule @cdap.json --order-by 'cost desc'", COSTS))
                .isEqualTo("k,cost,v\n1,10,b\n2,,e\n,2,h\n");
    }

    @Test
    void cdapRefusesTheHighestText() {
        cdap("v:max");
        assertThat(error("run --rule @cdap.json", COSTS))
                .isEqualTo(
                        "standard input, line 2: the order column \"v\" has \"a\", and this rule takes the highest or"
                                + " lowest only of numbers, dates and times, not of text. Give --null-value a if that stands for"
                                + " no value, or --type v=text to compare as text all the same.");
        assertThat(output("run --rule @cdap.json --type v=text --select v", COSTS))
                .isEqualTo("v\nd\nf\nh\n");
        output("run -o @in.parquet", COSTS);
        assertThat(error("run @in.parquet --rule @cdap.json", ""))
                .contains("the order column \"v\" is of type VARCHAR");
    }

    @Test
    void aPipelinesSchemaTypesTheTextAndTheQuery() {
        pipeline("double");
        assertThat(output("run --rule @pipeline.json", "k,cost\n1,NaN\n1,5\n")).isEqualTo("k,cost\n1,NaN\n");
        assertThat(output("sql --rule @pipeline.json --dialect bigquery", ""))
                .contains("IS_NAN(cost)", "PARTITION BY k");
    }

    @Test
    void aScriptThatChangesATableDoesNotTrustThePipelinesColumnList() {
        pipeline("long");
        assertThat(output("sql --rule @pipeline.json --dialect postgres --mode rebuild", ""))
                .startsWith("-- Without the column list")
                .doesNotContain("k, cost");
    }

    @Test
    void anImportedRuleWithNoOrderGetsTheStableTieBreakInSql() {
        cdap("cost:last");
        assertThat(output("sql --rule @cdap.json --columns k,cost --dialect duckdb", ""))
                .startsWith("-- The rule defines no order")
                .contains("cost DESC");
    }

    @Test
    void matchesEachColumnInItsOwnWay() {
        write("rule.yaml", "key: [email, code]\nignore-case: [email]\ntrim: [code]");
        String rows = "email,code\na@x,p\nA@x,p \na@x,P\na@x ,p\n";
        assertThat(output("run --rule @rule.yaml", rows)).isEqualTo("email,code\na@x,p\na@x,P\na@x ,p\n");
        assertThat(output("run --rule @rule.yaml --trim --ignore-case", rows)).isEqualTo("email,code\na@x,p\n");
        assertThat(output("run --rule @rule.yaml -k code", "code\np\np \nP\n")).isEqualTo("code\np\nP\n");
        write("rule.yaml", "ignore-case: [b]");
        assertThat(output("run --rule @rule.yaml", "{\"a\":\"x\"}\n{\"a\":\"X\"}\n{\"b\":\"y\"}\n{\"b\":\"Y\"}\n"))
                .isEqualTo("{\"a\":\"x\"}\n{\"a\":\"X\"}\n{\"b\":\"y\"}\n");
    }

    @Test
    void aTypedTypeOverridesTheFiles() {
        write("rule.yaml", "key: k\nmax: day\ntypes: {Day: 'timestamp:dmy'}");
        String rows = "k,day\n1,01/02/2024\n1,02/01/2024\n";
        assertThat(output("run --rule @rule.yaml", rows)).isEqualTo("k,day\n1,01/02/2024\n");
        assertThat(output("run --rule @rule.yaml --type day=timestamp:mdy", rows))
                .isEqualTo("k,day\n1,02/01/2024\n");
    }

    @Test
    void modifyInAFileIsAppliedOrRefused() {
        write("rule.yaml", output("rule -k k --modify 'w=v'", ""));
        assertThat(output("sql --rule @rule.yaml --columns k,v", "")).contains("v AS w");
        assertThat(error("sql --rule @rule.yaml --columns k,v --mode rebuild", ""))
                .startsWith("--modify goes with");
    }

    @Test
    void koheesioOverwritesNoColumn() {
        write("rule.yaml", "columns: k\nsort_columns: cost\ntarget_column: v");
        assertThat(output("run --rule @rule.yaml", COSTS)).isEqualTo("k,cost,v\n1,10,b\n2,,e\n,2,h\n");
        write("rule.yaml", "columns: k\nsort_columns: cost\ntarget_column: v\npreserve_meta: true");
        assertThat(error("run --rule @rule.yaml", COSTS)).contains("already has a column \"v\"");
    }

    @Test
    void theRuleFileIsNoOutput() {
        write("rule.yaml", "key: k");
        assertThat(error("run --rule @rule.yaml -o @rule.yaml", COSTS)).contains("rule.yaml");
        assertThat(path("rule.yaml")).hasContent("key: k");
    }
}
