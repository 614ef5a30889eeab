package dev.keepone.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.keepone.api.Dedup;
import dev.keepone.dist.Page.Block;
import dev.keepone.dist.Reader.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every fenced block of the manual. docs/architecture.md says how to write one. */
class ManualIT {
    private static final String PRINTS = "// prints ";

    @TempDir
    Path scratch;

    @TestFactory
    List<DynamicTest> theBlocksRun() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Page page : Page.all()) {
            Reader reader = new Reader(scratch.resolve(page.name()));
            List<String> java = new ArrayList<>();
            for (Block block : page.blocks()) {
                String place = page.name() + ", line " + block.line();
                if (block.language().equals("java") && block.excuse().isEmpty()) {
                    java.addAll(block.code().lines().toList());
                } else {
                    tests.add(dynamicTest(place, () -> follow(place, block, reader)));
                }
            }
            if (!java.isEmpty()) {
                tests.add(dynamicTest(page.name() + ", Java", () -> runJava(page, java, reader)));
            }
        }
        return tests;
    }

    private void follow(String place, Block block, Reader reader) throws Exception {
        if (block.excuse().isPresent()) {
            System.out.println("Not run: " + place + ": " + block.excuse().get());
            abort(block.excuse().get());
        }
        switch (block.language()) {
            case "sh" -> compare(place, block, reader.type(block.code()));
            case "yaml", "json", "toml" -> {
                Path file = Files.writeString(scratch.resolve("rule"), block.code());
                assertThat(Dedup.load(file).rule().key().names()).as(place).isNotEmpty();
            }
            default -> fail(place + " cannot be run. Put <!-- not run: REASON --> on the line above it.");
        }
    }

    private static void compare(String place, Block block, Outcome outcome) {
        String shown = block.output().orElse("");
        assertThat(outcome.status())
                .as("the status of %s, which printed:%n%s", place, outcome.printed())
                .isEqualTo(shown.startsWith("keepone: ") ? 2 : 0);
        if (!shown.isEmpty()) {
            // Three dots stand for whatever is left out.
            String pattern = Pattern.compile("\\.\\.\\.")
                    .splitAsStream(shown)
                    .map(Pattern::quote)
                    .collect(joining("(?s:.*)"));
            if (!outcome.printed().matches(pattern)) {
                assertThat(outcome.printed()).as(place).isEqualTo(shown);
            }
        }
    }

    private static void runJava(Page page, List<String> lines, Reader reader) throws Exception {
        String promised = lines.stream()
                .filter(line -> line.contains(PRINTS))
                .map(line -> line.substring(line.indexOf(PRINTS) + PRINTS.length()) + "\n")
                .collect(joining());
        assertThat(reader.runJava(lines)).as(page.name()).isEqualTo(new Outcome(0, promised));
    }

    @Test
    void noFenceIsPassedOver() throws IOException {
        for (Page page : Page.all()) {
            int read = page.blocks().stream()
                    .mapToInt(block -> block.output().isPresent() ? 4 : 2)
                    .sum();
            assertThat(page.text().lines().filter(line -> line.strip().matches("(```|~~~).*")))
                    .as(page.name())
                    .hasSize(read);
        }
    }

    @Test
    void theLinksLeadSomewhere() throws IOException {
        for (Page page : Page.all()) {
            for (String link : page.links()) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty()
                        ? Path.of(page.name())
                        : Path.of(page.name()).resolveSibling(parts[0]);
                assertThat(Page.PROJECT.resolve(target)).as(page.name()).exists();
                if (parts.length > 1) {
                    assertThat(Page.read(target.toString()).anchors())
                            .as("%s in %s", link, page.name())
                            .contains(parts[1]);
                }
            }
        }
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        assertThat(Page.read("README.md").links())
                .containsAll(Page.all().stream().skip(1).map(Page::name).toList());
    }
}
