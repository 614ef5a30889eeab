package dev.keepone.formats.document;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** JSON as a tree. */
final class JsonReader {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(1000).build())
            .build();

    private final JsonParser json;
    private final IntFunction<Place> places;

    private JsonReader(JsonParser json, IntFunction<Place> places) {
        this.json = json;
        this.places = places;
    }

    static Node read(String text, IntFunction<Place> places) {
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            return new JsonReader(json, places).document();
        }
    }

    /** The outermost object's names, as far as the text is whole and right. */
    static List<String> outerNames(String start) {
        List<String> names = new ArrayList<>();
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), start)) {
            json.nextToken();
            while (json.nextToken() == JsonToken.PROPERTY_NAME) {
                names.add(json.currentName());
                json.nextToken();
                json.skipChildren();
            }
            return names;
        } catch (JacksonException _) {
            return names;
        }
    }

    private Node document() {
        try {
            json.nextToken();
            Node root = value(0);
            if (json.nextToken() != null) {
                throw here().fault("more follows the end of the JSON. Keep one object in a file.");
            }
            return root;
        } catch (JacksonException e) {
            // The parser's own words may quote a value, and a pipeline may hold passwords.
            String problem = e.getOriginalMessage()
                    .replaceAll("(?s)(token|value) '.*", "$1")
                    .replaceAll("(?s) ?\\((start marker|for \\w+ starting) at .*", "")
                    .replace("property name", "field name")
                    .replaceAll("require enabling `.*", "are not allowed");
            throw places.apply(json.currentLocation().getLineNr()).fault("this is not valid JSON. " + problem + ".");
        }
    }

    private Place here() {
        return places.apply(json.currentTokenLocation().getLineNr());
    }

    private Node value(int depth) {
        Place place = here();
        Documents.requireShallow(depth, place);
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_OBJECT) {
            List<Field> fields = new ArrayList<>();
            while (json.nextToken() == JsonToken.PROPERTY_NAME) {
                String name = json.currentName();
                Place named = here();
                json.nextToken();
                fields.add(new Field(name, named, value(depth + 1)));
            }
            return Node.Mapping.of(place, fields);
        }
        if (token == JsonToken.START_ARRAY) {
            List<Node> items = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(depth + 1));
            }
            return new Node.Items(place, items);
        }
        return token == null || token == JsonToken.VALUE_NULL
                ? new Node.Nothing(place)
                : new Node.Scalar(place, json.getString(), token == JsonToken.VALUE_STRING);
    }
}
