package dev.keepone.core;

/**
 * How key text is compared. Neither setting changes what is written.
 *
 * @param ignoreCase compare each character's lower-case form
 * @param trim ignore spaces (U+0020) at both ends; a value of nothing but spaces is then null
 */
public record Match(boolean ignoreCase, boolean trim) {
    public static final Match EXACT = new Match(false, false);
}
