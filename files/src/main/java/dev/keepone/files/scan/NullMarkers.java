package dev.keepone.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * The texts that may stand for null in a file, though nobody has said so. Where one would decide which rows survive,
 * the run stops: NA is R's null, and also Namibia.
 */
public final class NullMarkers {
    /** In doubt only where the file gives cause. */
    static final List<String> WORDS = List.of("NA", "NULL", "<NA>", "NaT");

    /** In doubt anywhere: the null of PostgreSQL and MySQL, and the errors of spreadsheets. */
    static final List<String> SIGNS =
            List.of("\\N", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!");

    static final String REPEATED_HEADER =
            "the header is repeated, as when files are joined. Remove it here, or name the files one by one."
                    + LayoutFinder.AS_IT_IS;

    static final NullMarkers UNSEEN = new NullMarkers(Set.of(), new BitSet(), List.of());

    private final Set<String> words;
    private final BitSet numericColumns;
    private final List<String> header;

    /** Takes the header too, if a row that repeats it is to be refused. */
    NullMarkers(Set<String> words, BitSet numericColumns, List<String> header) {
        this.words = words;
        this.numericColumns = numericColumns;
        this.header = header;
    }

    List<String> header() {
        return header;
    }

    List<String> in(int column) {
        List<String> markers = new ArrayList<>(SIGNS);
        markers.addAll(numericColumns.get(column) ? WORDS : words);
        return markers;
    }

    /** The words that follow a mention of the marker. */
    public static String doubt(String marker) {
        return Wording.quote(marker) + ", which may stand for no value. Give --null-value '" + marker
                + "' if it does, or --null-value '' if only an empty cell does.";
    }

    /** Some texts, among which a cell is looked for at the cost of its first byte. */
    public static final class Finder {
        private final byte[][] texts;
        private final boolean[] starts = new boolean[1 << Byte.SIZE];

        Finder(List<String> wanted) {
            texts = new byte[wanted.size()][];
            for (int index = 0; index < texts.length; index++) {
                texts[index] = wanted.get(index).getBytes(UTF_8);
                starts[texts[index].length == 0 ? 0 : texts[index][0] & 0xff] = true;
            }
        }

        public boolean finds(Cell cell) {
            return starts[cell.bytes()[cell.from()] & 0xff] && isAmong(cell);
        }

        private boolean isAmong(Cell cell) {
            for (byte[] text : texts) {
                if (text.length == cell.to() - cell.from()
                        && Arrays.equals(cell.bytes(), cell.from(), cell.to(), text, 0, text.length)) {
                    return !cell.isNull();
                }
            }
            return false;
        }
    }
}
