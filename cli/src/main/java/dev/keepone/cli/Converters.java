package dev.keepone.cli;

import static dev.keepone.core.Wording.quote;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads options' values, where picocli's own way is slow or its refusal speaks of Java. */
final class Converters {
    private Converters() {}

    /** None leaves the type to picocli. */
    static ITypeConverter<?>[] of(Class<?> type) {
        if (type == Path.class) {
            return new ITypeConverter<?>[] {new AnyPath()};
        }
        if (type == Integer.class) {
            return new ITypeConverter<?>[] {new WholeNumber()};
        }
        return type.isEnum() ? new ITypeConverter<?>[] {new Choice(type)} : new ITypeConverter<?>[0];
    }

    /** A misplaced argument may be a URL. Its password goes first, since a shortened one would not be recognised. */
    static String shown(String typed) {
        return quote(DatabaseCommands.withoutPasswords(typed));
    }

    /** picocli makes the same call by reflection. */
    private record AnyPath() implements ITypeConverter<Path> {
        @Override
        public Path convert(String typed) {
            try {
                return Path.of(typed);
            } catch (InvalidPathException e) {
                throw new TypeConversionException(shown(typed) + " is not a path: " + e.getReason());
            }
        }
    }

    private record WholeNumber() implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String typed) {
            try {
                return Integer.valueOf(typed);
            } catch (NumberFormatException _) {
                throw new TypeConversionException(shown(typed) + " is not a whole number, or is too large");
            }
        }
    }

    private record Choice(Class<?> type) implements ITypeConverter<Object> {
        @Override
        public Object convert(String typed) {
            List<String> names = new ArrayList<>();
            for (Object choice : type.getEnumConstants()) {
                String name = ((Enum<?>) choice).name();
                if (name.equalsIgnoreCase(typed)) {
                    return choice;
                }
                names.add(name.toLowerCase(Locale.ROOT));
            }
            throw new TypeConversionException(shown(typed) + " is not one of " + String.join(", ", names));
        }
    }
}
