package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text as database clients, R, pandas and Windows write it. */
class ExportsTest extends Workspace {
    private static final String ROWS = "id,name\n1,a\n1,a\n";
    private static final String KEPT = "id,name\n1,a\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(2 rows)\n",
                "\n(2 rows affected)\r\n",
                "\n(2 rows affected)\r\n\r\nCompletion time: 2024-01-31T09:05:30.1234567+01:00\r\n",
                "\n2 rows selected.\n\nSQL> spool off\n",
                "\\.\n",
                "\032"
            })
    void aFooterIsNoRow(String footer) {
        Outcome outcome = keepone("run", ROWS + footer);
        assertThat(outcome.out()).isEqualTo(KEPT);
        assertThat(outcome.errors()).startsWith("Read 2 rows").contains("non-data line");
    }

    @Test
    void aFooterAmongRowsIsNamed() {
        for (int before : new int[] {1, 100_000}) {
            String text = "id,name\n" + "1,a\n".repeat(before) + "(2 rows)\n" + "\n".repeat(3 * before) + "2,b";
            assertThat(error("run", text))
                    .isEqualTo("standard input, line " + (before + 2) + ": \"(2 rows)\" may be a database client's"
                            + " footer or a code fence, or a short row, since more lines follow. Remove it, or put it in"
                            + " quotes if it is a row.");
            assertThat(output("run", text.replace("(2 rows)", "\"(2 rows)\""))).isEqualTo(KEPT + "\"(2 rows)\"\n2,b");
            assertThat(output("run --select name", text.replace("2,b", "\\.\n")))
                    .isEqualTo("name\na\n");
        }
    }

    @Test
    void aFooterThatCouldBeAValueIsNamed() {
        assertThat(error("run", "n\na\n(1 row)\n")).startsWith("standard input, line 3: \"(1 row)\" may be a database");
        assertThat(output("run --header-line 1", "n\na\n(1 row)\n")).isEqualTo("n\na\n(1 row)\n");
        assertThat(error("run", ROWS.strip() + "\032"))
                .startsWith("standard input, line 3: the last cell ends in Ctrl-Z");
    }

    @Test
    void sqlcmdsDashesAndPowerShellsTypeAreNoRows() {
        assertThat(output("run -k id --max name", "id,name\n--,----\n1,a\n1,a\n"))
                .isEqualTo(KEPT);
        assertThat(output("run", "#TYPE System.Management.Automation.PSCustomObject\n" + ROWS))
                .isEqualTo(KEPT);
        assertThat(output("run", "id,name\n--,--\n")).isEqualTo("id,name\n--,--\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " id | name \n----+------\n  1 | a\n    | b\n(2 rows)\n",
                "+----+------+\n| id | name |\n+----+------+\n|  1 | a    |\n+----+------+\n",
                "id  name\n--  ----\n1   a\n",
                "\n        ID,NAME \n----------,-----\n         1,a    \n",
                "-[ RECORD 1 ]\nid   | 1\nname | a\n"
            })
    void aTableForTheScreenIsRefused(String text) {
        assertThat(error("run", text)).contains("laid out for the screen");
        assertThat(error("run -k id", text)).containsAnyOf("laid out for the screen", "has no column");
    }

    @Test
    void aFirstRowIsNotTakenForAHeader() {
        String copy = "1\tann\n1\tann\n2\tbo\n";
        assertThat(error("run -k 1", copy))
                .isEqualTo(
                        "standard input, line 1: this looks like a row rather than a header, since it has \"1\" for a"
                                + " name. Give --no-header if the file has none. To read the lines as they are, name the header"
                                + " with --header-line.");
        assertThat(output("run --no-header", copy)).isEqualTo("1\tann\n2\tbo\n");
        for (String header : new String[] {"0,1\n", "id,7\n", "2023,2024\n"}) {
            assertThat(output("run", header + "5,6\n5,6\n")).isEqualTo(header + "5,6\n");
        }
    }

    @Test
    void aRepeatedHeaderIsNotARow() {
        assertThat(error("run", ROWS + ROWS)).startsWith("standard input, line 4: the header is repeated");
        assertThat(error("run -k id", ROWS + "2,b\n".repeat(100) + ROWS))
                .startsWith("standard input, line 104: the header is repeated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id,name", "\"id\",\"name\"", "\ufeffid,name", "\ufeff\"id\",\"name\"", "id,name,,"})
    void aRepeatedHeaderIsFoundAnywhereUnderAnyKey(String again) {
        String text = ROWS + "2,b\n".repeat(100) + again + "\r\n3,c\n";
        for (String key : new String[] {"", "--key-except id", "-k name --null-keys equal"}) {
            assertThat(error("run " + key, text)).startsWith("standard input, line 104: the header is repeated");
        }
        assertThat(output("run --header-line 1 -k name", text)).isEqualTo(KEPT + "2,b\n" + again + "\r\n3,c\n");
        assertThat(output("run", ROWS + "id,mane\n")).isEqualTo(KEPT + "id,mane\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NA", "NULL", "\\N", "#N/A", "null", "None", "nan", "NaN", "N/A", "-", "\u00a0"})
    void rowsWithNoKeyAreNotTakenForOneAnother(String marker) {
        String text = "id,name\n" + "1,a\n".repeat(100) + marker + ",b\n" + marker + ",c\n";
        assertThat(error("run -k id", text))
                .isEqualTo("standard input, line 102: the key is \"" + marker + "\", which may stand for no value. Give"
                        + " --null-value '" + marker + "' if it does, or --null-value '' if only an empty cell does.");
        assertThat(output("run -k id --null-value " + marker, text)).hasLineCount(4);
        assertThat(output("run -k id --null-value ''", text)).hasLineCount(3);
        assertThat(output("run -k id --null-keys equal", text)).hasLineCount(3);
        assertThat(output("run -k name,id", text)).hasLineCount(4);

        String doubt = "the key is \"" + marker + "\"";
        String mails = "mail,phone,n\na@b,5,1\n" + marker + ",,2\n";
        assertThat(error("run -k mail", mails)).contains(doubt);
        assertThat(error("run -k mail,phone", mails)).contains(doubt);
        assertThat(error("run -k mail --trim", "n,mail\n1, a@b\n2, " + marker + "\n"))
                .contains(doubt);
    }

    @Test
    void spacesAreNotTakenForAValue() {
        String text = "id,name\n 1,a\n  ,b\n  ,c\n";
        assertThat(error("run -k id", text))
                .isEqualTo("standard input, line 3: the key is \"  \", which may stand for no value. Give --null-value"
                        + " '  ' if it does, or --null-value '' if only an empty cell does. With --trim, any number of"
                        + " spaces is no value.");
        for (String options : new String[] {"-k id --trim", "-k id --null-value '  '", "-k id,name"}) {
            assertThat(output("run " + options, text)).isEqualTo(text);
        }
        assertThat(output("run -k id --null-value ''", text)).hasLineCount(3);

        for (String order : new String[] {"--any name", "--min name"}) {
            assertThat(error("run -k id " + order, "id,name\n1, \n1,a\n")).contains("line 2: the order column");
            assertThat(output("run -k id --null-value ' ' " + order, "id,name\n1, \n1,a\n"))
                    .isEqualTo(KEPT);
        }
        assertThat(error("run -k name", "id,name\n1, NULL\n2, NULL\n")).contains("--null-value ' NULL'");
        assertThat(output("run -k id --min n", "id,n\n1, \n1,5\n")).isEqualTo("id,n\n1,5\n");
    }

    @Test
    void textThatIsKeptFromExcelIsQuotedText() {
        assertThat(output("run -k id", "id,n\n=\"007\",a\n007,b\n7,c\n=\"\",d\n=\"\",e\n"))
                .isEqualTo("id,n\n=\"007\",a\n7,c\n=\"\",d\n=\"\",e\n");
        assertThat(output("run", "id,n\n=\"007\",a\n007,a\n=\"0\"&\"07\",a\n")).hasLineCount(3);
        assertThat(output("run -k k --max v", "k,v\n1,=\"9\"\n1,=\"10\"\n")).isEqualTo("k,v\n1,=\"10\"\n");
        assertThat(output("run --no-quotes -k id", "id,n\n=\"007\",a\n007,b\n")).hasLineCount(3);
        output("run -o @out.jsonl", "id,n\n=\"007\",\"=\"\"007\"\"\"\n");
        assertThat(path("out.jsonl")).hasContent("{\"id\":\"007\",\"n\":\"=\\\"007\\\"\"}");
    }

    @Test
    void aLineOfSeparatorsIsARowOfNullsUnlessItIsSkipped() throws IOException {
        String text = "id;name;n\r\n1;a;5\r\n;;\r\n1;a;5\r\n;;;;\r\n;\r\n;;";
        Outcome kept = keepone("run -k id --report @report.json", text);
        assertThat(kept.out()).isEqualTo("id;name;n\r\n1;a;5\r\n;;\r\n;;;;\r\n;\r\n;;");
        assertThat(kept.errors()).contains("4 lines of only separators counted as nulls.", "--skip-empty-rows");
        assertThat(Files.readString(path("report.json"))).contains("\"empty_rows\" : 4");

        for (String options : new String[] {"", "-k id --max n --null-keys equal", "--select id,name,n"}) {
            Outcome skipped = keepone("run --skip-empty-rows " + options, text);
            assertThat(skipped.out()).isEqualTo("id;name;n\r\n1;a;5\r\n");
            assertThat(skipped.errors()).startsWith("Read 2 rows").contains("4 blank or non-data lines");
        }
    }

    @Test
    void escapesAreNotConvertedAsText() {
        String copy = "id\tnote\n1\ta\\tb\\nc\\\\d\n1\tx\n2\t\\N\n";
        String kept = "id\tnote\n1\ta\\tb\\nc\\\\d\n2\t\\N\n";
        assertThat(output("run -k id", copy)).isEqualTo(kept);
        assertThat(output("run -k id --escapes backslash --select id,note", copy))
                .isEqualTo(kept);
        for (String name : new String[] {"out.csv", "out.jsonl", "out.parquet"}) {
            assertThat(error("run -k id -o @" + name, copy)).contains("line 2", "may hold an escape", "--escapes none");
            assertThat(error("run -o @" + name, "id\tnote\n1\t\\N\n")).contains("may hold an escape");
            output("run -k id --escapes backslash -o @" + name, copy);
            output("run @" + name + " -o @back.jsonl", "");
            assertThat(path("back.jsonl"))
                    .hasContent("{\"id\":\"1\",\"note\":\"a\\tb\\nc\\\\d\"}\n{\"id\":\"2\",\"note\":null}");
        }
        output("run -k id --escapes none -o @out.csv", copy);
        assertThat(path("out.csv")).hasContent(kept.replace('\t', ','));
    }

    @Test
    void escapedTextHasNoQuotesAndKeepsItsNulls() {
        String copy = "id\tnote\n\"1\t\\N\n\\N\ta\n\\N\tb\n";
        assertThat(output("run -k id --escapes backslash", copy)).isEqualTo(copy);
        assertThat(output("run --escapes backslash --select note --rename a\\b=note", "id\tnote\n1\t\n"))
                .isEqualTo("a\\\\b\n\\N\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id\tp\n1\tC:\\temp\n2\tC:\\Users\n", "id,p\n1,C:\\temp\n", "id\tp\n1\t\"C:\\temp\"\n"})
    void aPathIsNoEscapeWhereTheFileShowsIt(String text) {
        output("run -o @out.jsonl", text);
        assertThat(path("out.jsonl")).content().contains("C:\\\\temp");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.9.0;1.10.0", "v9.1;v10.0", "1.0.9-rc1;1.0.10", "10.0.0.9;10.0.0.10", "1.9.12;1.27.10"})
    void versionsAreNotOrderedAsTextOrDates(String values) {
        String text = "k,v\n1," + values.replace(";", "\n1,") + "\n";
        assertThat(error("run -k k --max v", text)).contains("line 2", "a version", "--type v=text");
        assertThat(output("run -k k --max v --type v=text", text)).hasLineCount(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.2.3;1.4.0", "v01.09;v01.10", "31.12.23;1.2.24", "12.31.2023;1.2.2024"})
    void numbersBetweenPointsNeedNoDoubtIfTheirOrderIsSure(String values) {
        String text = "k,v\n1," + values.replace(";", "\n1,") + "\n";
        assertThat(output("run -k k --max v", text)).endsWith(values.substring(values.indexOf(';') + 1) + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.23457E+15", "4,2E+11", "5E+12"})
    void numbersThatExcelRoundedAreNotTakenForOneAnother(String id) {
        String text = "id;shop;name\n" + id + ";1;a\n" + id + ";1;b\n";
        assertThat(error("run -k id", text)).contains("line 2: the key has \"" + id + "\", which is how Excel rounds");
        assertThat(error("run -k id,shop", text)).contains("how Excel rounds");
        assertThat(output("run -k id --null-value ''", text)).hasLineCount(2);
        assertThat(output("run -k shop", text)).hasLineCount(2);
    }

    @Test
    void columnsWithoutNamesAreNoJsonMembers() {
        String command = "run -k id -o " + path("out.jsonl");
        assertThat(error(command, "id,a,,\n1,2,,\n")).contains("has several columns without a name", "--select");
        output(command + " --select id,a", "id,a,,\n1,2,,\n");
        assertThat(path("out.jsonl")).hasContent("{\"id\":\"1\",\"a\":\"2\"}");
    }

    @Test
    void aWordIsInDoubtOnlyWhereTheFileGivesCause() {
        assertThat(output("run -k country", "country,n\nNA,1\nNA,2\n")).isEqualTo("country,n\nNA,1\n");
        assertThat(error("run -k country", "country,n\nNA,1\nNA,NA\n")).contains("the key is \"NA\"");
        assertThat(error("run -k mail", "\"mail\",\"n\"\n\"a\",1\nNA,2\n")).contains("the key is \"NA\"");
        assertThat(error("run -k mail", "mail\tn\nNULL\ta\n")).contains("the key is \"NULL\"");
    }

    @Test
    void whatMayBeANullDoesNotWin() {
        String text = "id\tname\n1\t\\N\n1\tAnn\n";
        for (String order : new String[] {"--any name", "--max name"}) {
            assertThat(error("run -k id " + order, text))
                    .contains("line 2: the order column", "may stand for no value");
            assertThat(error("run -k id " + order, "id,name\n1,N/A\n1,Ann\n")).contains("may stand for no value");
            assertThat(output("run -k id --null-value \\N " + order, text)).isEqualTo("id\tname\n1\tAnn\n");
        }
    }

    @Test
    void aLineBreakAfterABackslashIsNotARowsEnd() {
        assertThat(error("run --no-header", "1\ta\n2\tb\\\nc\n3\td\n")).contains("line 3", "MySQL's INTO OUTFILE");
        assertThat(output("run", "id,path\n1,C:\\\n1,C:\\\n")).isEqualTo("id,path\n1,C:\\\n");
    }

    @Test
    void rowNumbersDoNotHideDuplicates() {
        String text = ",id,name\n0,1,a\n1,1,a\n";
        assertThat(error("run", text)).contains("the first column numbers the rows", "--key-except '\"\"'");
        assertThat(output("run --key-except '\"\"'", text)).isEqualTo(",id,name\n0,1,a\n");
        assertThat(output("run -k id", text)).isEqualTo(",id,name\n0,1,a\n");
    }

    @Test
    void writeTableIsNamed() {
        String text = "\"id\" \"name\"\n\"1\" 1 \"a\"\n\"2\" 1 \"a\"\n";
        assertThat(error("run", text)).contains("Give -d ' '");
        assertThat(error("run -d ' '", text)).contains("the header has one cell fewer than every row");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9 kg;10 kg",
                "512MB;1GB",
                "9 days;10 days 04:00:00",
                "9h30m;10h",
                "P9D;P10D",
                "\"=\"\"9\"\"\";\"=\"\"10\"\"\"",
                "'9;'10"
            })
    void amountsWithUnitsAreNotOrderedAsText(String values) {
        String text = "k,v\n1," + values.replace(";", "\n1,") + "\n";
        assertThat(error("run -k k --max v", text)).contains("As text, 9 comes after 10", "--type v=text");
        assertThat(output("run -k k --max v --type v=text", text)).hasLineCount(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"March;April", "Sep.;Oct.", "Mon;Fri", "9/30;10/31", "9/30 08:00;10/31 08:00", "Q4-23;Q1-24"})
    void partsOfDatesAreNotOrderedAsText(String values) {
        String text = "k,v\n1," + values.replace(";", "\n1,") + "\n";
        assertThat(error("run -k k --max v", text)).contains("only part of a date", "--type v=text");
        assertThat(output("run -k k --max v", text + "1,Ann\n1,Zoe\n1,Bo\n")).isEqualTo("k,v\n1,Zoe\n");
    }

    @Test
    void textThatStartsWithADigitIsStillText() {
        assertThat(output("run -k k --max v", "k,v\n1,3M\n1,9 Elm St\n1,9f3a\n"))
                .isEqualTo("k,v\n1,9f3a\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-31 09:05:30.123 +0100;2024-01-31 01:05:30.123 -0800",
                "2024-01-31 09:05:30.123 Z;2024-01-31 09:05:30.124 Z",
                "2024-01-31 09:05:30 UTC;2024-01-31 09:05:30.000001 UTC",
                "2024-01-31 09:05:30+01;2024-01-31 08:05:31+00",
                "2024-01-31 09:05:30.1234567 +01:00;2024-01-31 08:05:30.1234568 +00:00",
                "31-JAN-24 11.05.30.000000 AM;31-JAN-24 01.05.30.000000 PM",
                "Jan 31 2024  9:05AM;Feb  1 2024  8:05AM"
            })
    void databasesTimestampsAreInOrder(String values) {
        String text = "k,v\n1," + values.replace(";", "\n1,") + "\n";
        assertThat(output("run -k k --max v", text)).endsWith(values.substring(values.indexOf(';') + 1) + "\n");
    }

    @Test
    void aMergeStoresNoMarkerAsText() throws SQLException {
        String url = "jdbc:sqlite:" + path("db");
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT)");
        }
        assertThat(error("merge --db " + url + " --into t -k id --apply", "id\tname\n1\tNULL\n"))
                .contains("line 2: \"name\" has \"NULL\", which may stand for no value.");

        String merge = "merge --db " + url + " --into t -k id --apply";
        String copy = "id\tname\n1\ta\\tb\n2\t\\N\n";
        assertThat(error(merge, copy)).contains("line 2", "may hold an escape");
        output(merge + " --escapes backslash", copy);
        output("run --db " + url + " --table t -o @t.jsonl", "");
        assertThat(path("t.jsonl")).hasContent("{\"id\":1,\"name\":\"a\\tb\"}\n{\"id\":2,\"name\":null}");
    }

    @Test
    void aDirectorysNameIsNotMadeAFile() {
        assertThat(error("run -o " + path("out") + "/", ROWS)).contains("out/ names a directory.");
        assertThat(files()).isEmpty();
    }
}
