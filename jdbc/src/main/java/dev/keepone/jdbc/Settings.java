package dev.keepone.jdbc;

import dev.keepone.core.KeeponeException;
import java.time.Duration;

/**
 * How to behave on a database.
 *
 * @param lockWait the longest wait for any one lock
 * @param trustsCatalog whether to go on where MySQL or MariaDB may be hiding triggers or foreign keys from the user
 */
public record Settings(Duration lockWait, boolean trustsCatalog) {
    public static final Settings DEFAULT = new Settings(Duration.ofSeconds(10), false);

    public Settings {
        if (lockWait.isNegative() || lockWait.compareTo(Duration.ofDays(1)) > 0) {
            throw new KeeponeException("--lock-timeout must be between 0 seconds and a day.");
        }
    }
}
