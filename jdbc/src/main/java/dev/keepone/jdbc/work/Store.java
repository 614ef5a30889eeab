package dev.keepone.jdbc.work;

import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.engine.Table;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The tables in which a run saves rows. Their names follow from the run's id alone, never from what a record says. */
enum Store {
    /** The rows that were removed or replaced, as they were. */
    ROWS,
    /** The whole table before a rebuild. */
    OLD,
    /** The rows that a merge replaced, as it left them. */
    CHANGED,
    /** The rows that a merge added, as it left them. */
    ADDED;

    static final String RUN_ID = "\\d{8}-\\d{6}-[0-9a-f]{6}";

    private static final Pattern OWN = Pattern.compile("keepone_(runs|" + RUN_ID.replace('-', '_') + "_\\w+)");

    static String newRunId(Instant now) {
        byte[] random = new byte[3];
        new SecureRandom().nextBytes(random);
        return DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-", Locale.ROOT).format(now.atOffset(ZoneOffset.UTC))
                + HexFormat.of().formatHex(random);
    }

    static boolean isOwn(String table) {
        return OWN.matcher(table).matches();
    }

    /** The name of any table that belongs to a run, stored or temporary. */
    static String name(String runId, String part) {
        return "keepone_" + runId.replace('-', '_') + "_" + part;
    }

    TableName of(String runId, List<String> place) {
        return Table.in(place, name(runId, name().toLowerCase(Locale.ROOT)));
    }
}
