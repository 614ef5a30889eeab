package dev.keepone.core.flow;

import org.jspecify.annotations.Nullable;

/**
 * What a column holds, whatever it is named from link to link. An order is stated in values, so it outlives a rename,
 * and a dropped column can be carried along for as long as it decides who survives. Equal only to itself.
 */
final class Value {
    final Field field;
    private final @Nullable Value retyped;

    /** For a cell of a text file, the value that orders it as the number or date that it is. */
    final @Nullable Value rank;

    private Value(Field field, @Nullable Value retyped, @Nullable Value rank) {
        this.field = field;
        this.retyped = retyped;
        this.rank = rank;
    }

    static Value of(Field field) {
        boolean untyped = field.type().equals(FieldType.CELL);
        return new Value(field, null, untyped ? of(new Field(field.name() + "_rank", FieldType.INT64, true)) : null);
    }

    /** A number that is never null, and no link's column. */
    static Value counter(String name) {
        return of(new Field(name, FieldType.INT64, false));
    }

    Value retypedAs(Field newField) {
        return new Value(newField, this, null);
    }

    /** Whether this is the other, perhaps after plain changes of type. Rows equal in the other are equal in this. */
    boolean comesFrom(Value other) {
        Value step = this;
        while (!step.equals(other) && step.retyped != null) {
            step = step.retyped;
        }
        return step.equals(other);
    }

    /** Whether both are one value, but for plain changes of type. */
    boolean sharesOrigin(Value other) {
        Value origin = this;
        while (origin.retyped != null) {
            origin = origin.retyped;
        }
        return other.comesFrom(origin);
    }
}
