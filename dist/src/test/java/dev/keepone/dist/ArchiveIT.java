package dev.keepone.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What the archive holds, and that it runs. */
class ArchiveIT {
    private static final String NAME = "keepone-" + System.getProperty("keepone.version");
    private static final Path ZIP = Path.of("target", NAME + ".zip");

    private static String read(String entry) throws IOException {
        try (ZipFile zip = new ZipFile(ZIP.toFile())) {
            return new String(
                    zip.getInputStream(zip.getEntry(NAME + "/" + entry)).readAllBytes(), UTF_8);
        }
    }

    private static List<String> libraries() throws IOException {
        try (ZipFile zip = new ZipFile(ZIP.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.startsWith(NAME + "/libexec/lib/") && name.endsWith(".jar"))
                    .map(name -> name.substring(name.lastIndexOf('/') + 1))
                    .toList();
        }
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void itRunsWhereItIsUnpacked() throws Exception {
        Process check = new ProcessBuilder("./check", "archive")
                .redirectErrorStream(true)
                .start();
        String printed = new String(check.getInputStream().readAllBytes(), UTF_8);
        System.out.print(printed);
        assertThat(check.waitFor()).as(printed).isZero();
    }

    @Test
    void itHasTheJarsThatTheCommandNames() throws IOException {
        try (JarFile jar = new JarFile("../cli/target/keepone.jar")) {
            assertThat(libraries().stream().map(name -> "lib/" + name))
                    .containsExactlyInAnyOrder(jar.getManifest()
                            .getMainAttributes()
                            .getValue("Class-Path")
                            .split(" ", -1));
        }
    }

    @Test
    void theNoticesNameEveryLibraryAndNoOther() throws IOException {
        List<String> named = read("THIRD-PARTY.md")
                .lines()
                .filter(line -> line.startsWith("| `"))
                .flatMap(line -> Pattern.compile("`([\\w.-]+)`")
                        .matcher(line.substring(0, line.indexOf(" | ")))
                        .results())
                .map(found -> found.group(1))
                .toList();
        assertThat(libraries().stream()
                        .filter(name -> !name.startsWith("keepone-"))
                        .map(name -> name.replaceFirst("-\\d.*", "")))
                .as("the jars, beside dist/src/archive/THIRD-PARTY.md")
                .containsExactlyInAnyOrderElementsOf(named);
    }

    @Test
    void theManPageAndTheCompletionHaveEveryOption() throws IOException {
        List<String> options = Stream.of(Main.commands(), Main.commandsOnTables())
                .map(CommandSpec::subcommands)
                .flatMap(commands -> commands.values().stream())
                .flatMap(command -> command.getCommandSpec().options().stream())
                .filter(option -> !option.hidden())
                .map(OptionSpec::longestName)
                .toList();
        assertThat(options).contains("--in-place", "--strategy");
        assertThat(read("share/man/man1/keepone.1").replace("\\-", "-")).contains(options);
        assertThat(read("share/bash-completion/completions/keepone")).contains(options);
    }
}
