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

/** The files to read, how to read them, and what the run may use. */
final class FileOptions extends Options {
    final Option<List<String>> files = operands(
            String.class,
            "FILE",
            0,
            "CSV, TSV or JSON Lines, plain, gzip or zstd; .xlsx; or Parquet files, folders and patterns."
                    + " Several are read as one, matched by column name. Default, or -: standard input.");

    final NullableOption<String> delimiter = optional(
            String.class,
            "-d --delimiter",
            "CHAR",
            300,
            "The separator. Default: whichever of , ; tab | the file uses.");

    final Option<Boolean> noHeader = flag("--no-header", 301, "There is no header; columns are numbered from 1.");

    final NullableOption<Integer> headerLine = optional(
            Integer.class,
            "--header-line",
            "N",
            302,
            "The header is on this line. Default: the first line that is not a title.");

    final Option<Boolean> noQuotes = flag("--no-quotes", 303, "Double quotes are plain text.");

    final NullableOption<Format> format = optional(
            Format.class,
            "--format",
            "csv|tsv|jsonl",
            304,
            "The input's format. Default: by its extension, else by its start.");

    final Option<Charset> encoding = defaulted(
            Charset.class,
            StandardCharsets.UTF_8,
            "--encoding",
            "NAME",
            305,
            "Decode the input, and encode the output, as this. By default bytes pass through.");

    final Option<List<String>> nullValues = repeated("--null-value", "TEXT", 306, "Another way to write null.");

    final Option<List<String>> types = repeated(
            "--type",
            "COLUMN=TYPE",
            307,
            "An order column's type, where its values leave doubt: text, number[:point|comma] or"
                    + " timestamp[:dmy|mdy|ymd|PATTERN].");

    final NullableOption<String> sheet = optional(
            String.class, "--sheet", "NAME|N", 308, "The sheet of a workbook. Default: the only one with data.");

    final NullableOption<Escapes> escapes = optional(
            Escapes.class,
            "--escapes",
            "backslash|none",
            309,
            "backslash decodes \\t, \\n and \\N, as COPY and mysql --batch write them. none says that"
                    + " a backslash is text.");

    final Option<Boolean> skipEmptyRows =
            flag("--skip-empty-rows", 310, "A line of only separators is a blank line, not a row of nulls.");

    final NullableOption<String> memory = optional(
            String.class,
            "--memory",
            "SIZE",
            400,
            "Spill to disk beyond this, such as 256m or 4g. Default: a third of the machine's.");

    final NullableOption<Path> tempDirectory =
            optional(Path.class, "--temp-dir", "DIR", 401, "Where to spill. Default: $TMPDIR.");

    final NullableOption<Integer> threads =
            optional(Integer.class, "--threads", "N", 402, "Default: one for each processor.");

    FileOptions(Options owner) {
        super(owner);
    }

    List<Input> inputs(Terminal terminal) {
        if (files.get().indexOf("-") != files.get().lastIndexOf("-")) {
            throw new KeeponeException("Standard input can be read only once. Give one -.");
        }
        List<Input> inputs = new ArrayList<>();
        for (String file : files.get()) {
            inputs.add(file.equals("-") ? terminal.input() : Input.of(Path.of(file)));
        }
        return inputs.isEmpty() ? List.of(terminal.input()) : inputs;
    }

    FileJob job(Dedup dedup, List<Input> inputs, Progress progress) {
        return dedup.onInputs(inputs).with(readOptions(), orderTypes(), resources(), progress);
    }

    ReadOptions readOptions() {
        if (headerLine.get() != null && (noHeader.get() || headerLine.get() < 1)) {
            throw new KeeponeException("--header-line counts from 1, and does not go with --no-header.");
        }
        OptionalInt header = headerLine.get() == null ? OptionalInt.empty() : OptionalInt.of(headerLine.get());
        return new ReadOptions(
                Optional.ofNullable(format.get()),
                delimiter.get() == null ? Optional.empty() : Optional.of(separator(delimiter.get())),
                noHeader.get() ? OptionalInt.of(ReadOptions.NO_HEADER) : header,
                !noQuotes.get(),
                encoding.get(),
                nullValues.get(),
                Optional.ofNullable(sheet.get()),
                Optional.ofNullable(escapes.get()),
                skipEmptyRows.get());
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
        for (String typed : types.get()) {
            int equals = typed.lastIndexOf('=');
            if (equals < 0) {
                throw new KeeponeException("--type is written COLUMN=TYPE, not " + quote(typed) + ".");
            }
            byColumn.put(RuleSyntax.name(typed.substring(0, equals)), OrderType.parse(typed.substring(equals + 1)));
        }
        return byColumn;
    }

    Resources resources() {
        if (tempDirectory.get() != null && !Files.isDirectory(tempDirectory.get())) {
            throw new KeeponeException("--temp-dir " + tempDirectory.get() + " is not a directory.");
        }
        Resources defaults = Resources.defaults();
        return new Resources(
                memory.get() == null ? defaults.memory() : size(memory.get()),
                tempDirectory.get() == null ? defaults.tempDirectory() : tempDirectory.get(),
                threads.get() == null ? defaults.threads() : threads.get());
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
