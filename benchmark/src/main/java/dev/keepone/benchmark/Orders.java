package dev.keepone.benchmark;

import static dev.keepone.benchmark.Shuffle.mix;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A table of orders in which any row can be computed from its number alone.
 *
 * <p>Duplicates lie anywhere in the table. A third of them copy their key's original exactly; the others differ from
 * it. No two different rows share a time, so correct tools cannot break a tie differently. Numbers have no leading or
 * trailing zero to lose in a tool that types its columns.
 *
 * @param duplicatePercent the share of the rows that a rule on the key removes; 100 leaves one
 */
record Orders(Shape shape, long rows, int duplicatePercent) {
    static final String KEY = "order_id";
    static final String TIME = "updated_at";

    private static final DateTimeFormatter DAY_FIRST = DateTimeFormatter.ofPattern("dd/MM/uuuu HH:mm:ss", Locale.ROOT);
    private static final long FIRST_SECOND = 1_600_000_000L;
    private static final List<String> GIVEN_NAMES =
            words("Al Ana Bo Chen Dara Elif Femi Gus Hana Ivan Jo Kiran Lea Mateo Noor Olivia Priya Sam Tom Zoë");
    private static final List<String> FAMILY_NAMES =
            words("Abe Berg Costa Diaz Evans Fox Garcia Haddad Ito Kim Li Müller Novak Okafor Patel Rossi Wu");
    private static final List<String> MAILBOXES = words("info sales me post orders hello buyer accounts a jk");
    private static final List<String> DOMAINS =
            words("example.com mail.example.org office.example.net university.example online-market.test");
    private static final List<String> CITIES =
            words("Oslo Lima Lagos Paris Tokyo Mumbai Berlin Toronto Nairobi Auckland Amsterdam Johannesburg");
    private static final List<String> STATUSES = words("new paid packed shipped delivered returned cancelled");
    private static final List<String> NOTES = List.of(
            "Leave at the door",
            "Ring twice, then wait",
            "Gift wrap",
            "Fragile",
            "Call before noon",
            "Marked \"urgent\" by the buyer",
            "No substitutes, please",
            "Second floor",
            "Invoice by mail",
            "Back entrance\nAsk for the manager");

    Orders {
        if (rows < 1 || duplicatePercent < 0 || duplicatePercent > 100) {
            throw new IllegalArgumentException(
                    "Cannot make " + rows + " rows with " + duplicatePercent + "% duplicates.");
        }
    }

    Orders withRows(long count) {
        return new Orders(shape, count, duplicatePercent);
    }

    long distinctKeys() {
        return Math.max(1, rows - rows * duplicatePercent / 100);
    }

    List<String> columns() {
        List<String> columns = new ArrayList<>(List.of(KEY, "customer", "email", "city", "amount", "status", TIME));
        if (shape == Shape.QUOTED) {
            columns.add("note");
        }
        while (columns.size() < leastColumns()) {
            columns.add("field_" + (columns.size() + 1));
        }
        return columns;
    }

    private int leastColumns() {
        return shape == Shape.WIDE ? 60 : shape == Shape.VERY_WIDE ? 1000 : 0;
    }

    List<String> row(long number) {
        // The first slots are the originals, one for each key; the others repeat a key.
        long slot = new Shuffle(rows, 1).apply(number);
        if (slot < distinctKeys()) {
            return cells(slot, slot);
        }
        long key = repeatedKey(mix(slot));
        return cells(key, slot % 3 == 0 ? key : slot);
    }

    private long repeatedKey(long random) {
        if (shape != Shape.SKEWED) {
            return Math.floorMod(random, distinctKeys());
        }
        if (Math.floorMod(random, 5) < 2) {
            return 0;
        }
        return (long) StrictMath.pow((double) distinctKeys(), (random >>> 11) * 0x1p-53) - 1;
    }

    private List<String> cells(long key, long version) {
        long ofKey = mix(~key);
        long ofVersion = mix(mix(version));
        List<String> cells = new ArrayList<>();
        cells.add(keyText(key, ofVersion));
        cells.add(pick(GIVEN_NAMES, ofKey) + " " + pick(FAMILY_NAMES, ofKey >> 8));
        cells.add(pick(MAILBOXES, ofKey >> 16) + Math.floorMod(ofKey >> 24, 1_000_000) + "@"
                + pick(DOMAINS, ofKey >> 48));
        cells.add(pick(CITIES, ofVersion));
        cells.add(amount(ofVersion >> 8));
        cells.add(pick(STATUSES, ofVersion >> 40));
        cells.add(time(version));
        if (shape == Shape.QUOTED) {
            cells.add(pick(NOTES, ofVersion >> 48));
        }
        while (cells.size() < leastColumns()) {
            cells.add(extraCell(cells.size(), mix(ofVersion + cells.size())));
        }
        return cells;
    }

    private String keyText(long key, long ofVersion) {
        long id = 100_000_000 + new Shuffle(900_000_000, 2).apply(key);
        if (shape == Shape.MAIL_KEYS) {
            return (ofVersion % 3 == 0 ? "User" : "user") + id + "@example.com";
        }
        if (shape != Shape.LONG_KEYS && shape != Shape.UNLIKE_KEYS) {
            return Long.toString(id);
        }
        String url = "https://shop.example.com/api/v2/marketplaces/europe/sellers/"
                + pick(CITIES, mix(id)).toLowerCase(Locale.ROOT) + "/sessions/" + Long.toHexString(mix(id + 1))
                + Long.toHexString(mix(id + 2)) + "/checkout/confirmation?order=" + id;
        return shape == Shape.LONG_KEYS ? url : new StringBuilder(url).reverse().toString();
    }

    private String time(long version) {
        long second = FIRST_SECOND + new Shuffle(Math.max(rows, 250_000_000), 3).apply(version);
        LocalDateTime time = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
        String iso = second % 60 == 0 ? time + ":00" : time.toString();
        return switch (shape) {
            case DAY_FIRST -> DAY_FIRST.format(time);
            case ZONED -> iso + "." + (100 + second % 900) + "Z";
            case EPOCH -> Long.toString(second);
            default -> iso;
        };
    }

    private static String extraCell(int column, long random) {
        return switch (column % 4) {
            case 0 -> pick(CITIES, random);
            case 1 -> amount(random);
            case 2 -> Integer.toString(Math.floorMod(random, 100_000));
            default -> random % 5 == 0 ? "" : "ref-" + Long.toHexString(random >>> 24);
        };
    }

    private static String amount(long random) {
        return Math.floorMod(random, 2000) + "." + Math.floorMod(random >> 12, 10)
                + (1 + Math.floorMod(random >> 20, 9));
    }

    private static String pick(List<String> choices, long random) {
        return choices.get(Math.floorMod(random, choices.size()));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
