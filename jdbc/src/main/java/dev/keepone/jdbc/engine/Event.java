package dev.keepone.jdbc.engine;

/** A kind of change to rows, as a trigger names it. */
public enum Event {
    INSERT,
    UPDATE,
    DELETE
}
