package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.printable;
import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Preference;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType.Kind;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.jdbc.engine.Engine;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a value of a batch that the target's type would round. In a key, that would overwrite another key's row; in
 * an order, it would make a tie that the wrong row can win.
 */
final class Precision {
    private static final Pattern SCALE = Pattern.compile("\\((\\d+)(?:, ?(-?\\d+))?\\)");
    private static final Pattern FRACTION = Pattern.compile(":\\d\\d\\.(\\d*[1-9])");
    private static final Pattern SINGLE = Pattern.compile("(?i)(real|float)\\b");
    private static final int MICROSECONDS = 6;
    private static final int WHOLE_DIGITS_OF_SINGLE = 7;
    private static final int WHOLE_DIGITS_OF_DOUBLE = 15;

    private final RuleTerms batch;
    private final Set<String> compared = new HashSet<>();
    /** How many digits after the point each compared column holds, where there is a limit. */
    private final Map<String, Integer> scales = new HashMap<>();

    /** Takes the rule bound to the batch's temporary table. */
    Precision(RuleTerms batch) {
        this.batch = batch;
        batch.keyColumns().forEach(column -> compared.add(column.name()));
        batch.rule().preferences().stream()
                .filter(step -> step.winner() != Preference.Winner.ANY_VALUE)
                .forEach(step -> compared.add(step.column()));
        compared.addAll(batch.relation().rowOrder());
        for (Column column : batch.columns()) {
            if (compared.contains(column.name())) {
                scale(column).ifPresent(scale -> scales.put(column.name(), scale));
            }
        }
    }

    private OptionalInt scale(Column column) {
        Dialect dialect = batch.relation().dialect();
        Kind kind = column.type().kind();
        String declared = column.type().declared().toLowerCase(Locale.ROOT);
        Matcher stated = SCALE.matcher(declared);
        boolean isStated = stated.find();
        if (dialect == Dialect.SQLITE) {
            return OptionalInt.empty();
        }
        // MySQL's FLOAT(7, 2) rounds as a decimal does.
        if (isStated && (kind == Kind.DECIMAL || (kind == Kind.FLOAT && stated.group(2) != null))) {
            return OptionalInt.of(stated.group(2) == null ? 0 : Integer.parseInt(stated.group(2)));
        }
        if (kind != Kind.TIMESTAMP && kind != Kind.TIME) {
            return OptionalInt.empty();
        }
        int digits = isStated
                ? Integer.parseInt(stated.group(1))
                : switch (declared) {
                    case "timestamp_s" -> 0;
                    case "timestamp_ms" -> 3;
                    case "timestamp_ns", "time_ns" -> 9;
                    default -> dialect == Dialect.MYSQL || dialect == Dialect.MARIADB ? 0 : MICROSECONDS;
                };
        // Most engines have no finer type to offer, and rows less than a microsecond apart may as well tie.
        return digits >= MICROSECONDS && !batch.keyColumns().contains(column)
                ? OptionalInt.empty()
                : OptionalInt.of(digits);
    }

    /** For a cell of a file. */
    void requireHeld(Column column, String text) {
        if (rounds(column, scales.get(column.name()), text)) {
            throw new KeeponeException(
                    "the rule compares the column " + quote(column.name()) + rounding(column, quote(text)));
        }
    }

    private boolean rounds(Column column, @Nullable Integer scale, String text) {
        return (scale != null && digitsAfterPoint(column, text) > scale) || losesDigitsAsFloat(column, text);
    }

    private static int digitsAfterPoint(Column column, String text) {
        if (column.type().kind() == Kind.TIMESTAMP || column.type().kind() == Kind.TIME) {
            Matcher fraction = FRACTION.matcher(text);
            return fraction.find() ? fraction.group(1).length() : 0;
        }
        // Zero fits even a scale below zero.
        return number(text)
                .filter(number -> number.signum() != 0)
                .map(BigDecimal::scale)
                .orElse(Integer.MIN_VALUE);
    }

    private boolean isSingle(Column column) {
        return batch.relation().dialect() != Dialect.SQLITE
                && SINGLE.matcher(column.type().declared()).lookingAt();
    }

    /** As with microseconds, there is no finer type than a double to offer for an order. */
    private boolean isJudgedAsFloat(Column column) {
        Kind kind = column.type().kind();
        // SQLite makes a double of any number that is not a long.
        boolean floats = kind == Kind.FLOAT
                || (batch.relation().dialect() == Dialect.SQLITE && (kind == Kind.INTEGER || kind == Kind.DECIMAL));
        return floats && compared.contains(column.name()) && (batch.keyColumns().contains(column) || isSingle(column));
    }

    /** No float is exactly 0.1, so a value is held if the nearest float is right to its last digit. */
    private boolean losesDigitsAsFloat(Column column, String text) {
        Optional<BigDecimal> number = isJudgedAsFloat(column) ? number(text) : Optional.empty();
        if (number.isEmpty() || (column.type().kind() != Kind.FLOAT && isLong(number.get()))) {
            return false;
        }
        boolean single = isSingle(column);
        BigDecimal typed = number.get();
        double nearest = single ? typed.floatValue() : typed.doubleValue();
        if (nearest == 0 || Double.isInfinite(nearest)) {
            return typed.signum() != 0;
        }
        return new BigDecimal(nearest).subtract(typed).abs().compareTo(typed.ulp()) >= 0;
    }

    private static boolean isLong(BigDecimal number) {
        return number.scale() <= 0
                && number.compareTo(BigDecimal.valueOf(Long.MIN_VALUE)) >= 0
                && number.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0;
    }

    private static Optional<BigDecimal> number(String text) {
        try {
            // DuckDB reads 1_000.
            return Optional.of(new BigDecimal(text.strip().replace("_", "")).stripTrailingZeros());
        } catch (NumberFormatException e) {
            // The database takes it for NaN, or refuses it.
            return Optional.empty();
        }
    }

    /** For a column of a staging table, once that has been copied to the batch's table. */
    void requireHeld(StagedColumn column) {
        if (compared.contains(column.to().name())) {
            requireHeldAsSpelled(column);
            requireHeldInSql(column);
        }
    }

    /** Judges the values that are in doubt as it does the cells of a file. */
    private void requireHeldAsSpelled(StagedColumn column) {
        Column to = batch.columns().get(batch.names().indexOf(column.to().name()));
        boolean whole = to.type().kind() == Kind.INTEGER && batch.relation().dialect() != Dialect.SQLITE;
        Integer scale = whole ? Integer.valueOf(0) : scales.get(to.name());
        if (scale == null && !isJudgedAsFloat(to)) {
            return;
        }
        int safeLength = Integer.MAX_VALUE;
        if (isJudgedAsFloat(to)) {
            safeLength = isSingle(to) ? WHOLE_DIGITS_OF_SINGLE : WHOLE_DIGITS_OF_DOUBLE;
        }
        if (scale != null && scale < 0) {
            safeLength = 0;
        }
        column.longSpellings(safeLength)
                .ifPresent(query -> column.engine().stream(query, cells -> {
                    String text = Objects.requireNonNull(cells[0]);
                    if (rounds(to, scale, text)) {
                        throw refusal(column, text);
                    }
                }));
    }

    private void requireHeldInSql(StagedColumn column) {
        Column to = column.to();
        Optional<String> exact = column.unrounded();
        if (exact.isEmpty()) {
            return;
        }
        Engine engine = column.engine();
        List<String> lost = engine.session()
                .texts("SELECT v FROM (SELECT " + exact.get() + " AS v, 0 AS held FROM "
                        + engine.sql(column.source()) + " UNION ALL SELECT " + engine.column("", to.name())
                        + ", 1 FROM "
                        + batch.relation().sql() + ") AS together GROUP BY v HAVING MAX(held) = 0 LIMIT 1");
        if (!lost.isEmpty()) {
            throw refusal(column, lost.getFirst());
        }
    }

    private static KeeponeException refusal(StagedColumn column, String value) {
        return new KeeponeException("The rule compares the column "
                + quote(column.to().name())
                + rounding(column.to(), quote(value) + " of " + column.source().label()));
    }

    private static String rounding(Column column, String value) {
        return ", whose type " + printable(column.type().declared()) + " would round " + value
                + ". Widen the column, or round the batch first.";
    }
}
