package dev.keepone.formats.document;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** TOML as a tree. */
final class TomlReader {
    private TomlReader() {}

    static Node read(String text, String file) {
        TomlParseResult toml = Toml.parse(text, TomlParseOptions.defaults().withMaxNestingDepth(Documents.DEEPEST));
        Place start = new Place(file, 1);
        if (toml.hasErrors()) {
            TomlParseError error = toml.errors().getFirst();
            throw at(error.position(), start).fault("this is not valid TOML. " + error.getMessage() + ".");
        }
        return value(toml, start);
    }

    private static Node value(@Nullable Object value, Place place) {
        if (value instanceof TomlTable table) {
            List<Field> fields = new ArrayList<>();
            for (String name : table.keySet()) {
                Place named = at(table.inputPositionOf(List.of(name)), place);
                fields.add(new Field(name, named, value(table.get(List.of(name)), named)));
            }
            return Node.Mapping.of(place, fields);
        }
        if (value instanceof TomlArray array) {
            List<Node> items = new ArrayList<>();
            for (int index = 0; index < array.size(); index++) {
                items.add(value(array.get(index), at(array.inputPositionOf(index), place)));
            }
            return new Node.Items(place, items);
        }
        return new Node.Scalar(place, String.valueOf(value), value instanceof String);
    }

    private static Place at(@Nullable TomlPosition position, Place outer) {
        return position == null ? outer : new Place(outer.file(), position.line());
    }
}
