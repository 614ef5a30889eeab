package dev.keepone.cli;

import static dev.keepone.core.Wording.quote;

import dev.keepone.api.Dedup;
import dev.keepone.api.FileJob;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.RuleSyntax;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.Escapes;
import dev.keepone.files.scan.Format;
import dev.keepone.files.scan.ReadOptions;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files to read, how to read them, and what the run may use. */
final class FileOptions {
    @Parameters(
            paramLabel = "FILE",
            description = "CSV, TSV or JSON Lines, plain, gzip or zstd; .xlsx; or Parquet files, folders and patterns."
                    + " Several are read as one, matched by column name. Default, or -: standard input.")
    List<String> files = new ArrayList<>();

    @Option(
            names = {"-d", "--delimiter"},
            paramLabel = "CHAR",
            order = 300,
            description = "The separator. Default: whichever of , ; tab | the file uses.")
    @Nullable
    String delimiter;

    @Option(names = "--no-header", order = 301, description = "There is no header; columns are numbered from 1.")
    boolean noHeader;

    @Option(
            names = "--header-line",
            paramLabel = "N",
            order = 302,
            description = "The header is on this line. Default: the first line that is not a title.")
    @Nullable
    Integer headerLine;

    @Option(names = "--no-quotes", order = 303, description = "Double quotes are plain text.")
    boolean noQuotes;

    @Option(
            names = "--format",
            paramLabel = "csv|tsv|jsonl",
            order = 304,
            description = "The input's format. Default: by its extension, else by its start.")
    @Nullable
    Format format;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            order = 305,
            description = "Decode the input, and encode the output, as this. By default bytes pass through.")
    Charset encoding = StandardCharsets.UTF_8;

    @Option(names = "--null-value", paramLabel = "TEXT", order = 306, description = "Another way to write null.")
    List<String> nullValues = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "COLUMN=TYPE",
            order = 307,
            description = "An order column's type, where its values leave doubt: text, number[:point|comma] or"
                    + " timestamp[:dmy|mdy|ymd|PATTERN].")
    List<String> types = new ArrayList<>();

    @Option(
            names = "--sheet",
            paramLabel = "NAME|N",
            order = 308,
            description = "The sheet of a workbook. Default: the only one with data.")
    @Nullable
    String sheet;

    @Option(
            names = "--escapes",
            paramLabel = "backslash|none",
            order = 309,
            description = "backslash decodes \\t, \\n and \\N, as COPY and mysql --batch write them. none says that"
                    + " a backslash is text.")
    @Nullable
    Escapes escapes;

    @Option(
            names = "--skip-empty-rows",
            order = 310,
            description = "A line of only separators is a blank line, not a row of nulls.")
    boolean skipEmptyRows;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            order = 400,
            description = "Spill to disk beyond this, such as 256m or 4g. Default: a third of the machine's.")
    @Nullable
    String memory;

    @Option(names = "--temp-dir", paramLabel = "DIR", order = 401, description = "Where to spill. Default: $TMPDIR.")
    @Nullable
    Path tempDirectory;

    @Option(names = "--threads", paramLabel = "N", order = 402, description = "Default: one for each processor.")
    @Nullable
    Integer threads;

    List<Input> inputs(Terminal terminal) {
        if (files.indexOf("-") != files.lastIndexOf("-")) {
            throw new KeeponeException("Standard input can be read only once. Give one -.");
        }
        List<Input> inputs = new ArrayList<>();
        for (String file : files) {
            inputs.add(file.equals("-") ? terminal.input() : Input.of(Path.of(file)));
        }
        return inputs.isEmpty() ? List.of(terminal.input()) : inputs;
    }

    FileJob job(Dedup dedup, List<Input> inputs, Progress progress) {
        return dedup.onInputs(inputs).with(readOptions(), orderTypes(), resources(), progress);
    }

    ReadOptions readOptions() {
        if (headerLine != null && (noHeader || headerLine < 1)) {
            throw new KeeponeException("--header-line counts from 1, and does not go with --no-header.");
        }
        OptionalInt header = headerLine == null ? OptionalInt.empty() : OptionalInt.of(headerLine);
        return new ReadOptions(
                Optional.ofNullable(format),
                delimiter == null ? Optional.empty() : Optional.of(separator(delimiter)),
                noHeader ? OptionalInt.of(ReadOptions.NO_HEADER) : header,
                !noQuotes,
                encoding,
                nullValues,
                Optional.ofNullable(sheet),
                Optional.ofNullable(escapes),
                skipEmptyRows);
    }

    private static char separator(String typed) {
        if (typed.equalsIgnoreCase("tab") || typed.equals("\\t")) {
            return '\t';
        }
        if (typed.length() != 1) {
            throw new KeeponeException("-d takes one character or the word tab, not " + quote(typed) + ".");
        }
        return typed.charAt(0);
    }

    Map<String, OrderType> orderTypes() {
        Map<String, OrderType> byColumn = new LinkedHashMap<>();
        for (String typed : types) {
            int equals = typed.lastIndexOf('=');
            if (equals < 0) {
                throw new KeeponeException("--type is written COLUMN=TYPE, not " + quote(typed) + ".");
            }
            byColumn.put(RuleSyntax.name(typed.substring(0, equals)), OrderType.parse(typed.substring(equals + 1)));
        }
        return byColumn;
    }

    Resources resources() {
        if (tempDirectory != null && !Files.isDirectory(tempDirectory)) {
            throw new KeeponeException("--temp-dir " + tempDirectory + " is not a directory.");
        }
        Resources defaults = Resources.defaults();
        return new Resources(
                memory == null ? defaults.memory() : size(memory),
                tempDirectory == null ? defaults.tempDirectory() : tempDirectory,
                threads == null ? defaults.threads() : threads);
    }

    private static long size(String typed) {
        Matcher size = Pattern.compile("(\\d+(?:\\.\\d+)?) ?([kmgt]?)(?:i?b)?").matcher(typed.toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new KeeponeException("--memory takes a size such as 256m or 4g, not " + quote(typed) + ".");
        }
        int power = size.group(2).isEmpty() ? 0 : "kmgt".indexOf(size.group(2)) + 1;
        return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
    }
}
