package dev.keepone.formats;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.formats.cdap.CdapFormat;
import dev.keepone.formats.datastage.DataStageFormat;
import dev.keepone.formats.koheesio.KoheesioFormat;
import dev.keepone.formats.yaml.YamlFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds a rule file's format, and reads it. Failures are {@link KeeponeException}s. */
public final class RuleFiles {
    /** The first that recognises a file reads it. */
    private static final List<RuleFormat> FORMATS =
            List.of(new DataStageFormat(), new CdapFormat(), new KoheesioFormat(), new YamlFormat());

    private RuleFiles() {}

    public static Imported load(Path path, Selection selection) {
        RuleFile file = RuleFile.of(path);
        return formatOf(file).orElseThrow(() -> unrecognised(path)).load(file, selection);
    }

    /** The file's jobs, if it is of any known format. */
    public static Optional<List<JobOutline>> inspect(Path path, Selection selection) {
        RuleFile file = RuleFile.of(path);
        return formatOf(file).map(format -> format.inspect(file, selection));
    }

    public static KeeponeException unrecognised(Path path) {
        return new KeeponeException(path + ", line 1: this is not "
                + FORMATS.stream().map(RuleFormat::description).collect(joining(", or ")) + ".");
    }

    private static Optional<RuleFormat> formatOf(RuleFile file) {
        return FORMATS.stream().filter(format -> format.recognises(file)).findFirst();
    }
}
