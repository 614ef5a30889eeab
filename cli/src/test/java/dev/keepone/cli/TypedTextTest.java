package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text as people type it, paste it and add to it. */
class TypedTextTest extends Workspace {
    private static final String HEADER = "id, name, mail\n";
    private static final String SPACED = HEADER + "1, \"Pine, Oak\", \n2,   Bo, b@c\n3,Bo, b@c\n4, Cy, \n";

    @Test
    void aSpaceAfterEachSeparatorIsPartOfIt() {
        assertThat(output("run -k name", SPACED)).isEqualTo(SPACED.replace("3,Bo, b@c\n", ""));
        assertThat(output("run --key-except id", SPACED)).isEqualTo(SPACED.replace("3,Bo, b@c\n", ""));
        assertThat(keepone("run -k mail", SPACED).errors()).contains("removed 1", "2 rows had no key");
        assertThat(output("run", HEADER + "1, a, b\n1, \"a\",  b\n")).isEqualTo(HEADER + "1, a, b\n");
        assertThat(output("run -k id --any mail", "A title\n\n" + HEADER + "1, a, \n1, b, c\n"))
                .isEqualTo(HEADER + "1, b, c\n");
    }

    @Test
    void spacedCellsKeepTheirValuesInAnyOutput() {
        assertThat(output("run -k name --select name,id --rank-column r", SPACED))
                .isEqualTo("name, id, r\n\"Pine, Oak\", 1, 1\nBo, 2, 1\nCy, 4, 1\n");
        output("run -k mail -o @out.jsonl", SPACED);
        assertThat(path("out.jsonl")).content().startsWith("{\"id\":\"1\",\"name\":\"Pine, Oak\",\"mail\":null}\n");

        write("spaced.csv", SPACED);
        write("plain.csv", "id,name,mail\n5,Cy,x\n6, Cy,\n");
        assertThat(output("run @spaced.csv @plain.csv -k name", "")).endsWith("4, Cy, \n6, \" Cy\", \n");
        assertThat(output("run @plain.csv @spaced.csv -k name", "")).endsWith("6, Cy,\n1,\"Pine, Oak\",\n2,Bo,b@c\n");
        assertThat(output("run -k name --modify 'keep name'", SPACED)).contains("\"Pine, Oak\"\nBo\n");
    }

    @Test
    void quotesAfterSpacesAreFoundAnywhereInALargeFile() {
        StringBuilder text = new StringBuilder(HEADER);
        for (int row = 0; row < 20_000; row++) {
            text.append(row).append(',').append(" ".repeat(1 + row % 70)).append("\"a, \"\"b\"\",\n \", c\n");
        }
        assertThat(output("run -k name,mail", text.toString())).isEqualTo(HEADER + "0, \"a, \"\"b\"\",\n \", c\n");
    }

    @Test
    void otherSpacesAreText() {
        for (String text :
                new String[] {"id,name\n1, a\n2,a\n", "id, name\n1, a\n2,a\n3,b\n", "id,\" name\"\n1, a\n2,a\n"}) {
            assertThat(output("run -k name", text)).isEqualTo(text);
        }
        assertThat(output("run -d , -k name", "id, name\n1, a\n2,  a\n")).hasLineCount(3);
    }

    @Test
    void aQuoteAfterAnOddSpaceDoesNotCutACell() {
        assertThat(error("run -k name", "id,name,mail\n1, \"Pine, Oak\",\n2, \"Pine, Elm\",\n"))
                .contains("line 2: a space comes before the quote");
        assertThat(output("run -k name", "id,name\n1, 5\" disk,\n2, \"a\",\n")).hasLineCount(3);
    }

    @Test
    void aQuoteAfterAnEqualsSignDoesNotCutACell() {
        assertThat(error("run -k name", "id,name,mail\n1,=\"Pine, Oak\",\n2,=\"Pine, Elm\",\n"))
                .contains("line 2: an equals sign comes before the quote");
    }

    @Test
    void aSpacedLineOfOnlySeparatorsIsAnEmptyRow() {
        String text = SPACED + ", , \n, ,\n,,\n";
        assertThat(keepone("run -k id", text).errors()).contains("3 lines of only separators");
        assertThat(output("run -k id --skip-empty-rows", text)).isEqualTo(SPACED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL  ", " NULL ", "-     ", "NaN                                     "})
    void paddingDoesNotHideWhatMayBeANull(String marker) {
        String text = "id,name\nNina  ,a\n" + marker + ",b\n" + marker + ",b\n";
        assertThat(error("run -k id", text)).contains("line 3: the key is", "may stand for no value");
        assertThat(error("run -k name --max id", text)).contains("line 3", "may stand for no value");
        assertThat(error("run -k name --any id", text)).contains("line 3", "may stand for no value");
        assertThat(output("run -k id --trim --null-value " + marker.strip(), text))
                .isEqualTo(text);
    }

    @Test
    void paddedValuesAreNoNulls() {
        String text = "id,land\nNULLS ,NA \n-1    ,US \nNone 1,NL \n";
        assertThat(output("run -k id", text)).isEqualTo(text);
        assertThat(output("run -k land", text)).isEqualTo(text);
    }

    @Test
    void aCodeFenceIsNoRow() {
        assertThat(output("run", "```csv\nid,name\n1,a\n1,a\n```\n")).isEqualTo("id,name\n1,a\n");
        assertThat(error("run", "```\nid,name\n1,a\n```\nThat is all.\n")).contains("line 4", "a code fence");
        assertThat(error("run", "```\nname\na\n```\n")).contains("line 4", "a code fence");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "| id | name |\n|---|---|\n| 1 | a |\n",
                "|id|name|\n|-|:-:|\n|1|a|\n",
                "id | name\n--- | ---\n1 | a\n",
                "| id | name |\n| ---- | ----: |\n| 1 | a |\n"
            })
    void aMarkdownTableIsNamed(String text) {
        assertThat(error("run", text)).contains("line 2", "a Markdown table");
        assertThat(error("run -k id", text)).contains("line 2", "a Markdown table");
    }

    @Test
    void aDashMayBeACell() {
        assertThat(output("run", "id|name\n-|-\n")).isEqualTo("id|name\n-|-\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Total,,10\n",
                ",\"Grand Total\",\"$1,000.50\"\r\n,,\r\n",
                "SUMME:,2,10",
                "Total,40:30,1.000.000\n"
            })
    void totalsAreNamed(String totals) {
        String text = "id,name,n\n" + "1,a,5\n".repeat(1000) + totals;
        assertThat(error("run -k id", text)).contains("line 1002: the last row", "seems to sum the others");
        assertThat(output("run -k id --header-line 1", text)).isEqualTo("id,name,n\n1,a,5\n" + totals);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Esso,UK,5\nTotal,FR,7\n",
                "Total,,5\nEsso,,6\nTotal,,7\n",
                "Total,,5\n",
                "Esso,,5\nTotal,,\n",
                "Esso,2024-01-30,5\nTotal,2024-01-31,7\n",
                "Esso,1/30/24,5\nTotal,1/31/24,7\n",
                "Esso,30.1.24,5\nTotal,31.1.24,7\n",
                "Esso,UK,\"Litres, 5\nTotal, 12.50\"\n"
            })
    void totalMayBeAValue(String rows) {
        assertThat(output("run", "brand,country,n\n" + rows)).isEqualTo("brand,country,n\n" + rows);
    }

    @Test
    void unitsStayUnderTheHeaderUnlessTheyWouldBeOrdered() {
        String text = "id,weight\n,kg\n1,9\n1,10\n";
        assertThat(output("run -k id", text)).isEqualTo("id,weight\n,kg\n1,9\n");
        assertThat(error("run -k id --max weight", text))
                .contains("\"kg\" at standard input, line 2", "--null-value kg");
        assertThat(output("run -k id --max weight --null-value kg", text)).isEqualTo("id,weight\n,kg\n1,10\n");
    }
}
