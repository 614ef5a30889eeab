package dev.keepone.formats.datastage;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the text format of a {@code .dsx} export, one top-level block at a time. */
final class DsxReader {
    private static final String BEGIN = "BEGIN ";
    private static final String END = "END ";
    private static final String FENCE = "=+=+=+=";
    private static final int DEEPEST = 32;
    private static final int LONGEST_VALUE_MEGABYTES = 32;
    private static final Pattern BLOCK_NAME = Pattern.compile("[A-Z][A-Z0-9_]{0,40}");
    private static final Set<String> WANTED_BLOCKS =
            Set.of(Block.JOB, Block.CONTAINER, Block.COMPILED_JOB, Block.PARAMETER_SETS);
    private static final String[] KEYS =
            ("Name Value Owner Identifier SqlType Precision Scale Nullable ExtendedPrecision"
                            + " Derivation APTFieldProp OLEType StageType InputPins OutputPins Partner Default ParamType JobType"
                            + " ContainerName OrchestrateCode TERMINATOR")
                    .split(" ", -1);

    private static final String[][] KEYS_BY_LENGTH = IntStream.range(0, 20)
            .mapToObj(length ->
                    Stream.of(KEYS).filter(key -> key.length() == length).toArray(String[]::new))
            .toArray(String[][]::new);

    private final Lines lines;
    private final Consumer<Block> consumer;
    private final Deque<Block> open = new ArrayDeque<>();
    private boolean wanted;

    private DsxReader(Reader reader, Consumer<Block> consumer) {
        this.lines = new Lines(reader);
        this.consumer = consumer;
    }

    static void read(Reader reader, Consumer<Block> consumer) throws IOException {
        new DsxReader(reader, consumer).read();
    }

    private void read() throws IOException {
        while (lines.advance()) {
            if (lines.has(BEGIN, 0)) {
                begin();
            } else if (lines.has(END, 0)) {
                end();
            } else if (lines.length() > 0 && !lines.has("COMMENT", 0)) {
                value();
            }
        }
        if (!open.isEmpty()) {
            throw new Malformed(
                    open.element().line,
                    "the file ends inside this " + open.element().type + " block. Export it again.");
        }
    }

    private void begin() {
        boolean isSubrecord = lines.length() == BEGIN.length() + Block.SUBRECORD.length()
                && lines.has(Block.SUBRECORD, BEGIN.length());
        String type = isSubrecord
                ? Block.SUBRECORD
                : lines.text(BEGIN.length(), lines.length()).strip();
        if (!isSubrecord && !BLOCK_NAME.matcher(type).matches()) {
            throw new Malformed(lines.number(), "BEGIN is not followed by the name of a block.");
        }
        if (open.size() == DEEPEST) {
            throw new Malformed(lines.number(), "blocks are nested deeper than the limit of " + DEEPEST + ".");
        }
        wanted = open.isEmpty() ? WANTED_BLOCKS.contains(type) : wanted;
        open.push(
                wanted && !open.isEmpty()
                        ? open.element().child(type, lines.number())
                        : new Block(type, lines.number()));
    }

    private void end() {
        Block block = open.poll();
        if (block == null) {
            throw new Malformed(lines.number(), "this END has no BEGIN.");
        }
        if (!lines.has(block.type, lines.length() - block.type.length())) {
            throw new Malformed(
                    lines.number(), "expected the END of the " + block.type + " block from line " + block.line + ".");
        }
        if (open.isEmpty() && wanted) {
            consumer.accept(block);
        }
    }

    private void value() throws IOException {
        int keyLength = lines.wordLength();
        String key = wanted && !open.isEmpty() ? wantedKey(keyLength) : "";
        int last = lines.length() - 1;
        if (lines.has(FENCE, lines.length() - FENCE.length()) && keyLength < lines.length()) {
            fenced(key);
        } else if (!key.isEmpty()) {
            if (last <= keyLength + 1 || lines.charAt(keyLength + 1) != '"' || lines.charAt(last) != '"') {
                throw new Malformed(lines.number(), "the value of " + key + " is not in double quotes.");
            }
            open.element().put(key, unescape(lines.text(keyLength + 2, last)));
        }
    }

    private String wantedKey(int length) {
        for (String key : length < KEYS_BY_LENGTH.length ? KEYS_BY_LENGTH[length] : KEYS_BY_LENGTH[0]) {
            if (lines.has(key, 0)) {
                return key;
            }
        }
        return "";
    }

    private void fenced(String key) throws IOException {
        long first = lines.number();
        boolean isScript = key.equals("OrchestrateCode")
                || (key.equals("TERMINATOR") && open.element().get("Identifier").endsWith(".osh"));
        boolean keeps = isScript || (!key.isEmpty() && !key.equals("TERMINATOR"));
        StringBuilder text = new StringBuilder();
        while (lines.advance()) {
            if (lines.length() == FENCE.length() && lines.has(FENCE, 0)) {
                if (keeps) {
                    open.element().put(key, unescape(text.substring(0, Math.max(0, text.length() - 1))));
                    open.element().scriptLine = isScript ? first + 1 : open.element().scriptLine;
                }
                return;
            }
            if (keeps) {
                lines.appendTo(text);
                text.append('\n');
            }
            if (text.length() > LONGEST_VALUE_MEGABYTES << 20) {
                throw new Malformed(first, "the value is longer than the limit of " + LONGEST_VALUE_MEGABYTES + " MB.");
            }
        }
        throw new Malformed(
                first, "the value that starts here has no closing " + FENCE + " line. Export the file again.");
    }

    static String unescape(String text) {
        int slash = text.indexOf('\\');
        if (slash < 0) {
            return text;
        }
        StringBuilder plain = new StringBuilder(text.length());
        int from = 0;
        for (; slash >= 0 && slash + 1 < text.length(); slash = text.indexOf('\\', from)) {
            plain.append(text, from, slash);
            char escaped = text.charAt(slash + 1);
            int digits = 0;
            while (escaped == '('
                    && digits < 4
                    && slash + 2 + digits < text.length()
                    && HexFormat.isHexDigit(text.charAt(slash + 2 + digits))) {
                digits++;
            }
            if (digits > 0 && text.startsWith(")", slash + 2 + digits)) {
                plain.append((char) HexFormat.fromHexDigits(text, slash + 2, slash + 2 + digits));
                from = slash + digits + 3;
            } else {
                plain.append(escaped == '\\' || escaped == '"' ? "" : "\\").append(escaped);
                from = slash + 2;
            }
        }
        return plain.append(text, from, text.length()).toString();
    }
}
