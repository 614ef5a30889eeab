package dev.keepone.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's examples, taken from its pages. */
class ManualTest {
    private static final Path PROJECT = Path.of("..");
    private static final String PRINTS = "// prints ";

    @TempDir
    Path directory;

    private static List<String> blocks(String page, String languages) throws Exception {
        return Pattern.compile("(?ms)^```(?:" + languages + ")\n(.*?)^```")
                .matcher(Files.readString(PROJECT.resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** The Java blocks, in order, are one program. It runs beside a copy of the examples. */
    @Test
    void theJavaCompilesAndPrintsWhatItSays() throws Exception {
        List<String> lines = (String.join("", blocks("java-api.md", "java"))
                        + String.join("", blocks("koheesio.md", "java")))
                .lines()
                .toList();
        Files.writeString(
                directory.resolve("Manual.java"),
                lines.stream().filter(line -> line.startsWith("import ")).collect(joining("\n"))
                        + "\nclass Manual { public static void main(String[] args) throws Exception {\n"
                        + lines.stream()
                                .filter(line -> !line.startsWith("import "))
                                .collect(joining("\n"))
                        + "\n}}");
        FileUtils.copyDirectory(
                PROJECT.resolve("examples").toFile(),
                directory.resolve("examples").toFile());
        Path errors = directory.resolve("errors");
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "Manual.java")
                .directory(directory.toFile())
                .redirectError(errors.toFile())
                .start();
        String printed = new String(java.getInputStream().readAllBytes(), UTF_8);
        assertThat(java.waitFor()).as(Files.readString(errors)).isZero();
        assertThat(printed.lines())
                .isNotEmpty()
                .containsExactlyElementsOf(lines.stream()
                        .filter(line -> line.contains(PRINTS))
                        .map(line -> line.substring(line.indexOf(PRINTS) + PRINTS.length()))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"rule-files.md", "cdap.md", "koheesio.md"})
    void theRuleFilesLoad(String page) throws Exception {
        assertThat(blocks(page, "yaml|json|toml"))
                .isNotEmpty()
                .allSatisfy(block -> assertThat(Dedup.load(Files.writeString(directory.resolve("rule"), block))
                                .rule()
                                .key()
                                .names())
                        .isNotEmpty());
    }
}
