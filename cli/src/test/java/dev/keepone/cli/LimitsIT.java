package dev.keepone.cli;

import static dev.keepone.cli.Book.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Past each limit in docs/limits.md, the real launcher refuses within a small heap and a few seconds of processor. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class LimitsIT {
    private static final Path LAUNCHER = Path.of("../keepone").toAbsolutePath();
    private static final String CAPPED =
            "\"$0\" --version >/dev/null; ulimit -t 20; KEEPONE_JAVA_OPTS=-Xmx256m exec \"$0\" ";
    private static final String HEADER = row("A1", "a", "b");
    private static final String WITH_RULE = "/dev/null --rule ";

    @TempDir
    Path directory;

    /** The content is text or a workbook. */
    record Excess(String message, String arguments, Supplier<Object> content) {
        @Override
        public String toString() {
            return arguments + ": " + message;
        }
    }

    static Stream<Excess> excesses() {
        return Stream.of(
                new Excess("limit of 64 MiB", "in.csv", () -> "a,b\n1,2\n3,\"" + "x".repeat(100 << 20)),
                new Excess("limit of 64 MiB", "in.csv", () -> "x".repeat(100 << 20)),
                new Excess("limit of 64 MiB", "in.jsonl", () -> "{\"a\":\"" + "x".repeat(100 << 20)),
                new Excess("limit of 100,000 columns", "in.csv", () -> "a,".repeat(1_000_000)),
                new Excess("limit of 100,000 columns", "in.jsonl", () -> numbered(200_000, "{\"a#\":1}\n")),
                new Excess("limit of 1000 levels", "in.jsonl", () -> "{\"a\":" + "[".repeat(1_000_000)),
                new Excess("limit of 4 MB", WITH_RULE + "rule.yaml", () -> "key: [a]\n" + "# more\n".repeat(5_000_000)),
                new Excess("limit of 100 levels", WITH_RULE + "rule.yaml", () -> "key: " + "[".repeat(100_000)),
                new Excess("limit of 100 levels", WITH_RULE + "rule.json", () -> "{\"key\":" + "[".repeat(100_000)),
                workbook("limit of 250 times", () -> new Book().rows(HEADER, " ".repeat(70 << 20))),
                workbook("limit of 4 MiB", () -> new Book().rows(HEADER, row("A2", "x".repeat(30 << 20)))),
                workbook("limit of 100 levels", () -> new Book().rows("<a>".repeat(1_000_000))),
                workbook("limit of 16,384 columns", () -> new Book().rows("<row>" + "<c/>".repeat(20_000) + "</row>")),
                workbook("limit of 16,777,216 rows", () -> new Book().rows(HEADER, row("A99999999", "1"))),
                workbook(
                        "MiB of shared strings",
                        () -> new Book().rows(HEADER).strings("<si><t>a</t></si>".repeat(3 << 20))),
                workbook(
                        "MiB of styles or settings",
                        () -> new Book().rows(HEADER).settings("<a/>".repeat(5 << 20))),
                workbook(
                        "limit of 1,000 times",
                        () -> new Book()
                                .rows(
                                        numbered(50_000, "<row><c><v>#</v></c></row>"),
                                        "<row><c r='XFD50001'><v>1</v></c></row>")));
    }

    private static Excess workbook(String message, Supplier<Object> book) {
        return new Excess(message, "in.xlsx", book);
    }

    private static String numbered(int count, String line) {
        return IntStream.range(0, count)
                .mapToObj(number -> line.replace("#", "" + number))
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @MethodSource("excesses")
    void isRefused(Excess excess) throws IOException, InterruptedException {
        String name = excess.arguments.replace(WITH_RULE, "");
        Object content = excess.content.get();
        if (content instanceof Book book) {
            Files.write(directory.resolve(name), book.bytes());
        } else {
            Files.writeString(directory.resolve(name), (String) content);
        }
        Process run = new ProcessBuilder(
                        "bash", "-c", CAPPED + "run -o out.csv " + excess.arguments, LAUNCHER.toString())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        List<String> said = run.inputReader()
                .lines()
                .filter(line -> !line.contains("building"))
                .toList();
        assertThat(said)
                .singleElement()
                .asString()
                .contains(name, excess.message)
                .endsWith("Nothing was changed.");
        assertThat(run.waitFor()).isEqualTo(2);
        assertThat(directory.toFile().list()).containsExactly(name);
    }
}
