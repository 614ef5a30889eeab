/**
 * Reads IBM DataStage exports. Each container format becomes {@code Block}s, which make up an {@code Export}. A job's
 * script, or else its design, gives {@code Stage}s, which become the steps of a flow.
 *
 * <p>Exports hold passwords, host names and paths. No message quotes a line of one, and no path or connection setting
 * is passed on.
 */
@NullMarked
package dev.keepone.formats.datastage;

import org.jspecify.annotations.NullMarked;
