package dev.keepone.files.order;

import static dev.keepone.core.Wording.quote;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Bytes;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date spelling that the user states, in Java's letters or strftime's. Thread-safe. */
final class DatePattern {
    private static final Map<Character, String> STRFTIME = Map.ofEntries(
            Map.entry('Y', "uuuu"),
            Map.entry('y', "uu"),
            Map.entry('m', "MM"),
            Map.entry('d', "dd"),
            Map.entry('e', "d"),
            Map.entry('j', "DDD"),
            Map.entry('b', "MMM"),
            Map.entry('B', "MMMM"),
            Map.entry('a', "EEE"),
            Map.entry('A', "EEEE"),
            Map.entry('H', "HH"),
            Map.entry('I', "hh"),
            Map.entry('M', "mm"),
            Map.entry('S', "ss"),
            Map.entry('f', "SSSSSS"),
            Map.entry('p', "a"),
            Map.entry('z', "X"),
            Map.entry('Z', "z"),
            Map.entry('F', "uuuu-MM-dd"),
            Map.entry('T', "HH:mm:ss"),
            Map.entry('%', "%"));

    /** Quoted text, which is passed over; a two-digit year; a zone's name. */
    private static final Pattern SPECIAL = Pattern.compile("'[^']*'|(?<year>(?<!u)uu(?!u))|(?<zone>z+)");

    private final DateTimeFormatter formatter;
    private final boolean namesZones;
    private final boolean endsWithTime;
    private final @Nullable Stencil stencil;

    DatePattern(String typed) {
        try {
            String pattern = typed.contains("%") ? fromStrftime(typed) : withCalendarFields(typed);
            DateTimeFormatterBuilder builder =
                    new DateTimeFormatterBuilder().parseCaseInsensitive().parseLenient();
            namesZones = append(pattern, builder);
            stencil = Stencil.of(pattern);
            endsWithTime = pattern.replace("'", "").matches("[^VvzOXxZ]* HH:mm(:ss)?");
            if (pattern.contains("M") && !pattern.contains("d")) {
                builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
            }
            formatter = builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw unusable(typed);
        }
        // Fields that add up to no date or time, such as hh without am or pm, would be silently ignored.
        String sample = formatter.format(LocalDateTime.of(2024, 11, 30, 21, 45).atZone(ZoneId.of("UTC")));
        TemporalAccessor parsed = formatter.parse(sample);
        for (ChronoField field : ChronoField.values()) {
            boolean resolved =
                    parsed.isSupported(field.isDateBased() ? ChronoField.EPOCH_DAY : ChronoField.NANO_OF_DAY);
            if ((field.isDateBased() || field.isTimeBased()) && parsed.isSupported(field) && !resolved) {
                throw unusable(typed);
            }
        }
    }

    /** Returns whether the pattern has a zone's name. */
    private static boolean append(String pattern, DateTimeFormatterBuilder builder) {
        boolean zone = false;
        int done = 0;
        for (Matcher special = SPECIAL.matcher(pattern); special.find(); ) {
            if (special.group("year") != null) {
                builder.appendPattern(pattern.substring(done, special.start()))
                        .appendValueReduced(ChronoField.YEAR, 2, 2, DateParser.FIRST_SHORT_YEAR);
                done = special.end();
            } else if (special.group("zone") != null) {
                builder.appendPattern(pattern.substring(done, special.start())).appendOffsetId();
                done = special.end();
                zone = true;
            }
        }
        builder.appendPattern(pattern.substring(done));
        return zone;
    }

    private static KeeponeException unusable(String typed) {
        return new KeeponeException("The pattern " + quote(typed) + " does not describe a whole date or time. Write it"
                + " like dd/MM/yyyy HH:mm:ss or %d/%m/%Y %H:%M:%S; MM is the month, and hh needs an a for am or pm.");
    }

    private static String fromStrftime(String typed) {
        StringBuilder pattern = new StringBuilder();
        for (int at = 0; at < typed.length(); at++) {
            char character = typed.charAt(at);
            if (character != '%') {
                pattern.append(character == '\'' ? "''" : "'" + character + "'");
                continue;
            }
            String field = ++at < typed.length() ? STRFTIME.get(typed.charAt(at)) : null;
            if (field == null) {
                throw unusable(typed);
            }
            pattern.append(field);
        }
        return pattern.toString().replaceAll("(?<=[^'])''(?=[^']')", "");
    }

    /** Whoever types DD/MM/YYYY means the calendar's day and year, not Java's day of the year and week-based year. */
    private static String withCalendarFields(String typed) {
        String[] parts = typed.split("'", -1);
        for (int outside = 0; outside < parts.length; outside += 2) {
            String part = parts[outside].replace('y', 'u');
            parts[outside] = typed.contains("M") ? part.replace('Y', 'u').replace('D', 'd') : part;
        }
        return String.join("'", parts);
    }

    /** Whether every value ends with a time of day, and has no zone that might move it. */
    boolean endsWithTime() {
        return endsWithTime;
    }

    @Nullable
    Stencil stencil() {
        return stencil;
    }

    /** Returns false if the value does not fit. A time without a zone is taken as UTC. */
    boolean addTo(String value, Bytes out) {
        try {
            TemporalAccessor parsed = formatter.parse(namesZones ? ZoneNames.toOffsets(value) : value);
            LocalDateTime local = LocalDateTime.of(
                    Objects.requireNonNullElse(parsed.query(TemporalQueries.localDate()), LocalDate.EPOCH),
                    Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
            if (Math.abs(local.getYear()) > 9999) {
                return false;
            }
            ZoneId zone = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC);
            long seconds = parsed.isSupported(ChronoField.INSTANT_SECONDS)
                    ? parsed.getLong(ChronoField.INSTANT_SECONDS)
                    : local.atZone(zone).toEpochSecond();
            byte[] fraction = Integer.toString(1_000_000_000 + local.get(ChronoField.NANO_OF_SECOND))
                    .getBytes(US_ASCII);
            Sortable.addInstant(seconds, fraction, 1, fraction.length, out);
            return true;
        } catch (DateTimeException e) {
            return false;
        }
    }
}
