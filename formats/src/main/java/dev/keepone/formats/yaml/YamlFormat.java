package dev.keepone.formats.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.formats.Imported;
import dev.keepone.formats.RuleFile;
import dev.keepone.formats.SingleRuleFormat;
import dev.keepone.formats.document.Documents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** keepone's own rule file. Its fields are named after the command line's options. */
public final class YamlFormat extends SingleRuleFormat {
    /** What is written. Every earlier version must still be read, with the meaning that it had. */
    static final int VERSION = 1;

    private static final int LARGEST_MEGABYTES = 4;

    /** Files of many other kinds have these too. */
    private static final List<String> COMMON_FIELDS =
            List.of("version", "name", "description", "$schema", "schema", "types");

    private static final Pattern FIRST_VERSION = Pattern.compile("version[\"']?\\s*[:=]\\s*[\"']?1(?![\\w.])");

    /** How well a file's outermost names suit this format. */
    public static int fit(List<String> names) {
        return RuleReader.FIELDS.fit(
                names.stream().filter(name -> !COMMON_FIELDS.contains(name)).toList());
    }

    /** The file for a rule. Reading it gives the same rule. */
    public static String write(Imported.OfRule rule) {
        return new RuleWriter(rule).text();
    }

    /** The format's JSON Schema, for editors. */
    public static String jsonSchema() {
        try {
            return IOUtils.toString(Objects.requireNonNull(YamlFormat.class.getResource("rule.schema.json")), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String description() {
        return "a keepone rule file";
    }

    @Override
    protected String kind() {
        return "rule";
    }

    @Override
    public boolean recognises(RuleFile file) {
        List<String> names = Documents.outerNames(file);
        boolean hasOwnField = names.stream()
                .anyMatch(name -> RuleReader.FIELDS.names().contains(name) && !COMMON_FIELDS.contains(name));
        boolean onlyMisspelt =
                fit(names) > 0 && names.stream().allMatch(name -> RuleReader.FIELDS.fit(List.of(name)) > 0);
        return hasOwnField
                || onlyMisspelt
                || (names.contains("version")
                        && FIRST_VERSION.matcher(file.head()).find());
    }

    @Override
    protected Imported.OfRule read(RuleFile file) {
        return new RuleReader(Documents.read(file, LARGEST_MEGABYTES)).read();
    }
}
