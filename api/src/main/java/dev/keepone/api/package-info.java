/**
 * keepone as a library. Start at {@link dev.keepone.api.Dedup}.
 *
 * <p>The API is this package, less what is marked {@link dev.keepone.api.Internal}, and the values that its methods
 * take and give. Everything else may change in any release.
 *
 * <p>Every class here is immutable and may be shared between threads; a method that sets something returns a changed
 * copy. A failure is a {@link dev.keepone.core.KeeponeException}, whose message says what to do in the command line's
 * terms. Nothing is printed or logged.
 */
@NullMarked
package dev.keepone.api;

import org.jspecify.annotations.NullMarked;
