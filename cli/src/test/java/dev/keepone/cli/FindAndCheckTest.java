package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FindAndCheckTest extends Workspace {
    private static final String ROWS = "id,at,n\n1,5,a\n2,1,x\n1,7,b\n2,1,\"x\"\n1,7,c\n1,5,a\n3,1,p\n3,1,q\n,,\n";

    @Test
    void findShowsWhoWinsAndWhy() {
        Outcome outcome = keepone("find -k id --order-by 'at desc, n desc' --groups 2", ROWS);
        assertThat(outcome.out()).isEqualTo("""
                id = "1": 4 rows that conflict; the highest n wins, after a tie in at
                          line  at  n
                  remove  2     5   a
                  remove  4     7   b
                  keep    6     7   c
                  remove  7     5   a  (copy of line 2)

                id = "2": 2 exact copies; the first wins
                          line  at  n
                  keep    3     1   x
                  remove  5     1   x

                1 more duplicate key not listed; --groups N lists more.
                """);
        assertThat(outcome.errors())
                .startsWith("Read 9 rows: would keep 4, remove 5 (3 duplicate keys).\n")
                .endsWith("1 key with exact copies only, 2 with rows that conflict.\n");
        assertThat(outcome.status()).isZero();
    }

    @Test
    void findAlwaysShowsTheWinner() {
        assertThat(output("find -k id --keep last --groups 1 --rows 1", ROWS))
                .contains("  keep    7 ", "  and 2 more rows\n");
    }

    @Test
    void checkNamesTheKeysAndFails() {
        write("a.csv", "id\n1\n2\n");
        write("b.csv", "id\n3\n\n2\n");
        assertThat(keepone("check @a.csv @b.csv -k id"))
                .returns(1, Outcome::status)
                .returns("id = \"2\": 2 rows, at lines a.csv:3, b.csv:4\n", Outcome::out);
        assertThat(keepone("check @a.csv -k id")).isEqualTo(new Outcome(0, "", "The key is unique in 2 rows.\n"));
    }

    @Test
    void mistakesAreExplainedWithStatusTwo() {
        assertThat(error("check -k idd", ROWS))
                .isEqualTo(
                        "standard input has no column \"idd\". Did you mean \"id\"? Its columns are \"id\", \"at\", \"n\".");
        assertThat(error("check -k id --max att", ROWS)).contains("Did you mean \"at\"?");
        assertThat(error("run --max at --order-by n", ROWS))
                .isEqualTo("Give --order-by, or --max, --min and --any, not both.");
        assertThat(error("run --keeep last", ROWS)).contains("Did you mean", "--keep");
        assertThat(error("rnu -k id", ROWS)).startsWith("\"rnu\" is not a command. Did you mean \"run\"?");
        assertThat(error("run --keep newest", ROWS)).contains("--keep", "\"newest\" is not one of first, last, none.");
        assertThat(error("run --threads many", ROWS)).contains("--threads", "\"many\" is not a whole number");
        String url = "postgresql://me:" + "secret".repeat(40) + "@localhost/shop";
        assertThat(error(url, ROWS) + error("run --keep " + url, ROWS)).doesNotContain("secret");
        assertThat(error("run --memory lots", ROWS))
                .isEqualTo("--memory takes a size such as 256m or 4g, not \"lots\".");
    }
}
