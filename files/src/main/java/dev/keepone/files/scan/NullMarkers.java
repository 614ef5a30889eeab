package dev.keepone.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The texts that may stand for null in a file, though nobody has said so. Where one would decide which rows survive,
 * the run stops: NA is R's null, and also Namibia.
 */
public final class NullMarkers {
    /** In doubt only in some columns. */
    static final String NA = "NA";

    /** Stands for any number of spaces, alone or around another of the texts. */
    private static final String SPACES = " ";

    /** In doubt anywhere: the nulls of databases and pandas, and the errors of spreadsheets. */
    static final List<String> SIGNS =
            List.of("\\N", "NULL", "<NA>", "NaT", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!");

    /** What scripts and people put for no value. They are fair text to store, but not to decide a row's fate. */
    private static final List<String> PLACEHOLDERS =
            List.of("null", "Null", "(null)", "None", "nan", "NaN", "N/A", "n/a", "-", "\u00a0", "=\"\"", SPACES);

    static final NullMarkers UNSEEN = new NullMarkers(new BitSet());

    private final BitSet doubtsNa;

    /** Takes the columns in which NA is in doubt. */
    NullMarkers(BitSet doubtsNa) {
        this.doubtsNa = doubtsNa;
    }

    List<String> in(int column) {
        List<String> markers = new ArrayList<>(SIGNS);
        if (doubtsNa.get(column)) {
            markers.add(NA);
        }
        return markers;
    }

    /** Those of a key or an order column. */
    List<String> inDeciding(int column) {
        List<String> markers = in(column);
        markers.addAll(PLACEHOLDERS);
        return markers;
    }

    /** Those that any column may have. */
    static List<String> all() {
        List<String> markers = UNSEEN.inDeciding(0);
        markers.add(NA);
        return markers;
    }

    /** The words that follow a mention of the marker. */
    public static String doubt(String marker) {
        return Wording.quote(marker) + ", which may stand for no value. Give --null-value '" + marker
                + "' if it does, or --null-value '' if only an empty cell does.";
    }

    /** Some texts, among which a cell is looked for at the cost of its first byte and its length. */
    public static final class Finder {
        private final byte[][] texts;

        /** By first byte, a bit for each length modulo 32. */
        private final int[] lengths = new int[1 << Byte.SIZE];

        Finder(List<String> wanted) {
            texts = new byte[wanted.size()][];
            for (int index = 0; index < texts.length; index++) {
                texts[index] = wanted.get(index).getBytes(UTF_8);
                lengths[texts[index][0] & 0xff] |= wanted.get(index).equals(SPACES) ? -1 : 1 << texts[index].length;
            }
        }

        public boolean finds(Cell cell) {
            int likely = lengths[cell.bytes()[cell.from()] & 0xff];
            return likely != 0
                    && (((likely >>> (cell.to() - cell.from())) & 1) != 0 || isPadded(cell))
                    && isAmong(cell);
        }

        private static boolean isPadded(Cell cell) {
            return cell.to() > cell.from() && cell.bytes()[cell.to() - 1] == ' ';
        }

        private boolean isAmong(Cell cell) {
            int from = cell.from();
            while (from < cell.to() && cell.bytes()[from] == ' ') {
                from++;
            }
            if (from == cell.to()) {
                return !cell.isNull();
            }
            int to = cell.to();
            while (cell.bytes()[to - 1] == ' ') {
                to--;
            }
            for (byte[] text : texts) {
                if (text.length == to - from && Arrays.equals(cell.bytes(), from, to, text, 0, text.length)) {
                    return !cell.isNull();
                }
            }
            return false;
        }
    }
}
