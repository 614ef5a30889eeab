package dev.keepone.dist;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, named from the project's root. */
record Page(String name, String text) {
    static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern NOTHING_RUNS = Pattern.compile("<!-- not run on this page: (.+) -->");
    private static final Pattern FENCED = Pattern.compile("""
            (?:<!--\\ not\\ run:\\ (?<excuse>[^\\n]+)\\ -->\\n)?
            ^(?<indent>\\ *)```(?<language>\\w*)\\n (?<code>.*?) ^\\k<indent>```\\n
            (?:\\n```\\n (?<output>.*?) ^```\\n)?
            """, Pattern.COMMENTS | Pattern.DOTALL | Pattern.MULTILINE);

    /**
     * A fenced block.
     *
     * @param output the block with no language that directly follows it
     * @param excuse why it cannot be run
     */
    record Block(int line, String language, String code, Optional<String> output, Optional<String> excuse) {}

    static List<Page> all() throws IOException {
        List<Page> pages = new ArrayList<>(List.of(read("README.md")));
        try (Stream<Path> files = Files.list(PROJECT.resolve("docs"))) {
            for (Path file : files.sorted().toList()) {
                if (file.toString().endsWith(".md")) {
                    pages.add(read("docs/" + file.getFileName()));
                }
            }
        }
        return pages;
    }

    static Page read(String name) throws IOException {
        return new Page(name, Files.readString(PROJECT.resolve(name)));
    }

    List<Block> blocks() {
        Optional<String> forAll =
                NOTHING_RUNS.matcher(text).results().findFirst().map(found -> found.group(1));
        List<Block> blocks = new ArrayList<>();
        for (Matcher fenced = FENCED.matcher(text); fenced.find(); ) {
            blocks.add(new Block(
                    (int) text.substring(0, fenced.start("code")).lines().count(),
                    fenced.group("language"),
                    fenced.group("code"),
                    Optional.ofNullable(fenced.group("output")),
                    Optional.ofNullable(fenced.group("excuse")).or(() -> forAll)));
        }
        return blocks;
    }

    /** The targets of links within the project. */
    List<String> links() {
        return Pattern.compile("]\\(([^):]+)\\)")
                .matcher(prose().replaceAll("`[^`\n]*`", ""))
                .results()
                .map(link -> link.group(1))
                .toList();
    }

    List<String> anchors() {
        return prose().lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return FENCED.matcher(text).replaceAll("");
    }
}
