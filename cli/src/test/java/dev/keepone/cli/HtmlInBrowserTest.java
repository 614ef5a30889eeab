package dev.keepone.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a reader sees of the pages in Chromium. It leaves screenshots in target/screenshots. */
class HtmlInBrowserTest extends Workspace {
    private static final int LARGEST_PAGE = 2_000_000;

    /** The lowest contrast of any text with the nearest background, as WCAG measures it. */
    private static final String LOWEST_CONTRAST = """
            (() => {
              const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
                  .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
                  .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
              const behind = e => e.matches('text') ? getComputedStyle(e.parentNode.querySelector('rect')).fill
                  : getComputedStyle(e).backgroundColor.startsWith('rgba') ? behind(e.parentNode) : getComputedStyle(e).backgroundColor;
              return Math.min(...[...document.querySelectorAll('main *:not(title)')].slice(0, 3000)
                  .filter(e => [...e.childNodes].some(n => n.nodeType == Node.TEXT_NODE))
                  .map(e => light(getComputedStyle(e)[e.matches('text') ? 'fill' : 'color']) / light(behind(e)))
                  .map(ratio => Math.max(ratio, 1 / ratio)));
            })()""";

    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path profile) throws IOException {
        browser = new Browser(profile);
    }

    @AfterAll
    static void stop() throws IOException {
        browser.close();
    }

    /** Opens a command's page, and checks what must hold for every page. */
    private void open(String name, String command) throws IOException {
        output(command + " --html @page.html", "");
        assertThat(Files.size(path("page.html"))).isLessThan(LARGEST_PAGE);
        browser.open(path("page.html"));
        assertThat(browser.evaluate(
                        "document.querySelectorAll('script, img, iframe, link, object, form, [style]').length"))
                .isEqualTo("0");
        assertThat(
                        browser.evaluate(
                                "[...document.querySelectorAll('a')].every(a => document.querySelector(a.getAttribute('href')))"))
                .isEqualTo("true");
        look(name, 375, "dark");
        assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
                .isEqualTo("rgb(16, 19, 23)");
        look(name, 1200, "light");
        assertThat(browser.requests()).containsExactly(path("page.html").toUri().toString());
        assertThat(browser.complaints()).isEmpty();
    }

    private static void look(String name, int width, String scheme) throws IOException {
        browser.show(width, scheme);
        browser.screenshot(name + "-" + scheme);
        assertThat(Integer.parseInt(browser.evaluate("document.documentElement.scrollWidth")))
                .isLessThanOrEqualTo(width);
        assertThat(Double.parseDouble(browser.evaluate(LOWEST_CONTRAST))).isGreaterThan(4.5);
    }

    @Test
    void showsTheRuleTheCountsTheChartsAndTheGroups() throws IOException {
        open(
                "orders",
                "find ../examples/orders.csv -k order_id --max amount --max loaded_at --groups 3 --max-removed 10%");
        assertThat(browser.texts(".rule").get(0))
                .contains("keeps the one with the highest \"amount\", then the highest \"loaded_at\"");
        assertThat(browser.texts(".figure")).containsExactly("10", "5", "5", "4");
        assertThat(browser.texts(".warnings li").get(0))
                .isEqualTo("A run would stop: this is more than the rule's limit of 10%.");
        assertThat(browser.texts(".sides b"))
                .containsExactly("1 key with exact copies only", "3 keys with rows that conflict");
        assertThat(browser.texts("#sizes tbody tr")).containsExactly("2 3 3", "3 1 2");
        assertThat(
                        browser.evaluate(
                                "[...document.querySelectorAll('#sizes rect')].map(r => Math.round(3 * r.getBBox().width / r.parentNode.clientWidth))"))
                .isEqualTo("3,1");
        assertThat(browser.texts("#columns tbody tr"))
                .containsExactly("status 3 75%", "loaded_at 3 75%", "amount 1 25%");
        assertThat(browser.texts(".reason"))
                .containsExactly(
                        "The highest loaded_at wins, after a tie in amount.",
                        "The highest loaded_at wins, after a tie in amount.",
                        "The highest amount wins.");
        assertThat(browser.texts(".group tr"))
                .startsWith(
                        "line customer status amount tied loaded_at decided",
                        "✓ keep 9 Northside Bakery delivered 120.00 2026-03-04 06:00",
                        "remove 2 Northside Bakery placed 120.00 2026-03-01 06:00");
        assertThat(browser.texts("td.differs"))
                .startsWith("placed", "2026-03-01 06:00", "shipped", "2026-03-02 06:00", "draft");
        assertThat(browser.texts(".omitted").get(0)).startsWith("Not shown: 1 more repeated key,");
    }

    @Test
    void cellsStayTextAndEveryDifferenceShows() throws IOException {
        String markup = "</td></table><script>document.title = 1</script><img src=x>&amp;";
        List<String> cells = List.of(
                "a b",
                "a b ",
                " a b",
                "a  b",
                "a\u00a0b",
                "a\tb",
                "a\r\nb",
                "a\u200b b",
                "\u202eb a",
                "a\0 b",
                "\u0430 b",
                "a\u0301 b",
                "",
                "NA",
                markup,
                "שלום 12");
        write(
                "<i>.csv",
                "k,\"<b title=\"\"x\"\">\"\n"
                        + cells.stream().map(cell -> "<h1>,\"" + cell + "\"\n").collect(joining()));
        open("text", "find @<i>.csv -k k --rows 20 --null-value NA");
        assertThat(browser.texts(".rows tbody td:last-child"))
                .containsExactly(
                        "a b",
                        "a b·",
                        "·a b",
                        "a··b",
                        "aU+00A0b",
                        "a\\tb",
                        "a\\r\\nb",
                        "aU+200B b",
                        "U+202Eb a",
                        "aU+0000 b",
                        "\u0430 b U+0430 for U+0061",
                        "aU+0301 b",
                        "null",
                        "null (NA)",
                        markup,
                        "שלום 12");
        assertThat(browser.texts("td.differs")).hasSize(cells.size() - 1);
        assertThat(browser.texts("h3")).containsExactly("k = <h1>");
        assertThat(browser.texts(".rows thead")).containsExactly("line <b title=\"x\">");
        assertThat(browser.evaluate("document.title")).isEqualTo("Duplicates in <i>.csv");
    }

    @Test
    void aTableTellsNullFromEmptyAndShowsNoPassword() throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + path("crm.db"));
                Statement sql = connection.createStatement()) {
            sql.execute(
                    "CREATE TABLE users (id INT PRIMARY KEY, email TEXT, note TEXT, password_hash TEXT, secretary TEXT)");
            sql.execute(
                    "INSERT INTO users VALUES (1, 'a@example.com', '', 'hunter2', 'x'), (2, 'A@example.com ', NULL, 'hunter3', 'x'),"
                            + " (3, 'a@example.com', 'null', 'hunter2', 'x')");
        }
        open(
                "table",
                "find --db jdbc:sqlite:" + path("crm.db")
                        + "?password=hunter4 --table users -k email --ignore-case --trim");
        assertThat(browser.texts("h1")).containsExactly("Duplicates in users");
        assertThat(browser.texts(".group tr"))
                .containsExactly(
                        "rank id email note password_hash secretary",
                        "✓ keep 1 1 a@example.com empty hidden x",
                        "remove 2 2 A@example.com· null hidden x",
                        "remove 3 3 a@example.com null hidden x");
        assertThat(browser.texts("td.differs .absent")).containsExactly("null", "hidden");
        assertThat(path("page.html")).content().doesNotContain("hunter");
    }

    @Test
    void aWideFileWithLongCellsAndAGiantGroupIsCutAndSaysSo() throws IOException {
        String text = "x".repeat(1 << 20);
        StringBuilder rows = new StringBuilder(list(1000, ",", column -> "c" + column) + "\n");
        for (int row = 0; row < 2; row++) {
            rows.append("long," + text + row + text + ",same".repeat(998) + "\n");
        }
        for (int row = 0; row < 2000; row++) {
            String cell = Integer.toString(row);
            rows.append("giant," + list(999, ",", column -> column % 2 == 0 ? cell : "") + "\n");
        }
        write("wide.csv", rows.toString());
        open("wide", "find @wide.csv -k c0 --rows 3");
        assertThat(browser.texts("#sizes tbody tr"))
                .startsWith("2 1 1", "3 0 0")
                .endsWith("1,001–10,000 1 1,999");
        assertThat(browser.texts("#columns .remark").get(0))
                .endsWith("always agree in 500 other columns. Not shown: 488 more columns in which they differ.");
        assertThat(browser.texts(".group .remark"))
                .containsExactly(
                        "Not shown: 1,997 more rows to remove; 480 more columns in which these rows differ; 499 columns in which these rows agree.",
                        "Not shown: 991 columns in which these rows agree.");
        assertThat(browser.texts(".group:last-of-type tbody td:nth-child(3)"))
                .containsExactly(
                        "…" + "x".repeat(30) + 0 + "x".repeat(69) + "… cut from 2,097,153 characters",
                        "…" + "x".repeat(30) + 1 + "x".repeat(69) + "… cut from 2,097,153 characters");
        assertThat(browser.texts("mark")).containsExactly("0", "1");
    }

    @Test
    void drawsEachJobWithWhatTranslates() throws IOException {
        Files.copy(Path.of("../examples/orders.osh"), path("orders.osh"));
        write("pipeline.json", """
                {"name": "<b>Nightly</b>", "config": {"stages": [
                  {"name": "Sink", "plugin": {"name": "Table", "type": "batchsink"}},
                  {"name": "Orders", "plugin": {"name": "Database", "type": "batchsource", "properties": {"password": "hunter2"}}},
                  {"name": "Latest of each order, by the time of its load", "plugin": {"name": "Deduplicate", "type": "batchaggregator",
                    "properties": {"uniqueFields": "id", "filterOperation": "at:max"}}},
                  {"name": "</text><script>\\u202e", "plugin": {"name": "Wrangler", "type": "transform"}}],
                 "connections": [{"from": "Orders", "to": "Latest of each order, by the time of its load"}, {"from": "Orders", "to": "Sink"},
                   {"from": "Latest of each order, by the time of its load", "to": "</text><script>\\u202e"}, {"from": "</text><script>\\u202e", "to": "Sink"}]}}
                """);
        open("flows", "inspect @pipeline.json @orders.osh");
        assertThat(browser.texts(".job h2")).containsExactly("<b>Nightly</b>", "orders");
        assertThat(browser.texts("#job-1 .stage.good .kind")).containsExactly("3. Deduplicate");
        assertThat(browser.texts("#job-1 .stage.bad")).hasSize(3);
        assertThat(browser.texts("#job-1-3").get(0))
                .contains("✓ translated", "with the same \"id\", keeps the one with the highest \"at\"");
        assertThat(browser.texts("#job-1-4").get(0))
                .contains("</text><script>[U+202E]", "not translated", "reads only the Deduplicate and Distinct");
        assertThat(
                        browser.evaluate(
                                "[...document.querySelectorAll('#job-1 .stage')].map((s, i) => [s.getBBox().y, i + 1]).sort((a, b) => a[0] - b[0]).map(s => s[1])"))
                .isEqualTo("2,3,4,1");
        assertThat(
                        browser.evaluate(
                                "[...document.querySelectorAll('.stage')].every(s => s.getBBox().width == s.querySelector('rect').getBBox().width)"))
                .as("labels stay in their boxes")
                .isEqualTo("true");
        assertThat(browser.evaluate("document.querySelectorAll('#job-1 .link').length"))
                .isEqualTo("4");
        assertThat(browser.evaluate("document.querySelectorAll('#job-2 .link').length"))
                .isEqualTo(Integer.toString(browser.texts("#job-2 .stage").size() - 1));
        assertThat(browser.texts("#job-2 .stage.main")).hasSize(1);
        assertThat(path("page.html")).content().doesNotContain("hunter2");
    }

    @Test
    void thousandsOfJobsAndStagesAreCutAndCounted() throws IOException {
        Files.createDirectory(path("jobs"));
        for (int job = 0; job < 1000; job++) {
            int stages = job == 0 ? 3000 : 20;
            write(
                    "jobs/" + job + ".json",
                    "{\"connections\": ["
                            + list(
                                    stages - 1,
                                    ",",
                                    stage -> "{\"from\": \"s" + stage / 2 + "\", \"to\": \"s" + (stage + 1) + "\"}")
                            + "], \"stages\": ["
                            + list(
                                    stages,
                                    ",",
                                    stage -> "{\"name\": \"s" + stage + "\", \"plugin\": {\"name\": \"Kind" + stage
                                            + "\"}}")
                            + "]}");
        }
        open("estate", "inspect @jobs");
        assertThat(browser.texts(".figure")).containsExactly("1,000", "22,980", "0", "22,980");
        assertThat(browser.texts("#job-1 figcaption"))
                .containsExactly("Not drawn: the last 2,850 stages and 2,850 links.");
        assertThat(browser.texts("#job-1 .stages .remark").get(0)).startsWith("Not listed: 2,700 more stages.");
        assertThat(browser.texts(".omitted").get(0))
                .startsWith("Not drawn: " + (1000 - browser.texts(".job h2").size()) + " more jobs");
    }

    private static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(separator));
    }
}
