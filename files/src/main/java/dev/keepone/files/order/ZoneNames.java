package dev.keepone.files.order;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The offsets that zone abbreviations stand for. The JDK reads one as a region instead, which loses the difference
 * between EST and EDT, and picks some region for BST and IST, which have several.
 */
final class ZoneNames {
    private static final Pattern WORD = Pattern.compile("\\b[A-Za-z]{3,4}\\b");
    private static final Map<String, String> OFFSETS = new HashMap<>();

    static {
        String table = """
                -10 HST, -09 AKST, -08 PST AKDT, -07 MST PDT, -06 CST MDT, -05 EST CDT, -04 EDT, +00 UTC GMT WET, \
                +01 CET WEST, +02 EET CEST, +03 EEST MSK, +08 HKT SGT, +09 JST KST, +10 AEST, +11 AEDT, +12 NZST, +13 NZDT""";
        for (String row : table.split(", ", -1)) {
            for (String name : row.substring(4).split(" ", -1)) {
                OFFSETS.put(name, row.substring(0, 3) + ":00");
            }
        }
    }

    private ZoneNames() {}

    /** Puts an offset in place of each known abbreviation. */
    static String toOffsets(String text) {
        return WORD.matcher(text)
                .replaceAll(word -> OFFSETS.getOrDefault(word.group().toUpperCase(Locale.ROOT), word.group()));
    }
}
