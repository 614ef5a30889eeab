package dev.keepone.formats.document;

import static dev.keepone.core.Wording.quote;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A value in a document. */
public sealed interface Node {
    Place place();

    /** A null. */
    record Nothing(Place place) implements Node {}

    /**
     * A single value as it is spelled, so that {@code 007} and {@code 1.50} can be names.
     *
     * @param isText false for a number, a date or a boolean
     */
    record Scalar(Place place, String text, boolean isText) implements Node {}

    /** A list. */
    record Items(Place place, List<Node> items) implements Node {}

    /** Fields by name, in the order written. */
    record Mapping(Place place, Map<String, Field> byName) implements Node {
        static Mapping of(Place place, List<Field> fields) {
            Map<String, Field> byName = new LinkedHashMap<>();
            for (Field field : fields) {
                if (field.name().startsWith("py/")) {
                    throw Documents.notPlainData(field.place(), field.name());
                }
                Field earlier = byName.put(field.name(), field);
                if (earlier != null) {
                    throw field.place()
                            .fault(quote(field.name()) + " is also on line "
                                    + earlier.place().line() + ". Give it once.");
                }
            }
            return new Mapping(place, Collections.unmodifiableMap(byName));
        }

        public Collection<Field> fields() {
            return byName.values();
        }

        /** The field, even if its value is null. */
        public Optional<Field> field(String name) {
            return Optional.ofNullable(byName.get(name));
        }

        /** The field, unless its value is null. */
        public Optional<Field> given(String name) {
            return field(name).filter(field -> !(field.value() instanceof Nothing));
        }

        public Field required(String name) {
            return given(name).orElseThrow(() -> place.fault("the field " + quote(name) + " is missing here."));
        }
    }
}
