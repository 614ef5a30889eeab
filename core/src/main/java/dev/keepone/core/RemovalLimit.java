package dev.keepone.core;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;
import static dev.keepone.core.Wording.quote;

import java.math.BigDecimal;

/** The most that a run may remove: a number of rows, or a percentage of the rows read. */
public record RemovalLimit(BigDecimal amount, Unit unit) {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    /** What the amount counts. */
    public enum Unit {
        ROWS,
        PERCENT
    }

    public RemovalLimit {
        if (amount.signum() < 0 || (unit == Unit.PERCENT && amount.compareTo(HUNDRED) > 0)) {
            throw new KeeponeException("--max-removed cannot be negative or above 100%.");
        }
    }

    /** Reads {@code 500} or {@code 2.5%}. */
    public static RemovalLimit parse(String text) {
        String limit = text.strip();
        if (limit.matches("\\d+")) {
            return new RemovalLimit(new BigDecimal(limit), Unit.ROWS);
        }
        if (limit.matches("(\\d+|\\d*\\.\\d+) ?%")) {
            return new RemovalLimit(new BigDecimal(limit.replace("%", "").strip()), Unit.PERCENT);
        }
        throw new KeeponeException(
                "--max-removed takes a number of rows or a percentage, such as 500 or 2.5%, not " + quote(text) + ".");
    }

    public boolean allows(Summary summary) {
        BigDecimal allowed = switch (unit) {
            case ROWS -> amount;
            case PERCENT ->
                amount.multiply(BigDecimal.valueOf(summary.rowsRead())).movePointLeft(2);
        };
        return BigDecimal.valueOf(summary.rowsRemoved()).compareTo(allowed) <= 0;
    }

    /** Throws if the summary shows more removed rows than this allows. */
    public void enforce(Summary summary) {
        if (!allows(summary)) {
            throw new KeeponeException("The rule would remove " + number(summary.rowsRemoved()) + " of "
                    + count(summary.rowsRead(), "row") + ", more than --max-removed " + this
                    + " allows. See them with keepone find, then correct the key or raise the limit.");
        }
    }

    @Override
    public String toString() {
        return amount.toPlainString() + (unit == Unit.PERCENT ? "%" : "");
    }
}
