package dev.keepone.files.engine;

import dev.keepone.core.Keep;
import dev.keepone.core.Rule;
import dev.keepone.files.order.OrderEncoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Chooses between rows whose order bytes are equal. */
final class TieBreak {
    private final boolean later;

    /** The order bytes of the rows among which the earlier wins all the same. */
    private final byte @Nullable [] exception;

    TieBreak(Rule rule) {
        later = rule.keep() == Keep.LAST;
        exception = rule.keepsFirstWhenNull() ? OrderEncoder.allNull(rule.preferences()) : null;
    }

    /** The same for all rows but those that are null in every order column. */
    boolean laterValueWins() {
        return later && (exception == null || exception.length > 0);
    }

    boolean laterWins(byte[] order, int from, int to) {
        return later && (exception == null || !Arrays.equals(order, from, to, exception, 0, exception.length));
    }
}
