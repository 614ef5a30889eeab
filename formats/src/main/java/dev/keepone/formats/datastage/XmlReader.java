package dev.keepone.formats.datastage;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the two XML forms of a job, an archive's {@code .pjb} and the XML export, into the blocks of a {@code .dsx}. */
final class XmlReader {
    private static final int DEEPEST = 64;
    private static final Map<String, String> SQL_TYPES =
            sqlTypes("char=1 varchar=12 longvarchar=-1 nchar=-8 wchar=-8 nvarchar=-9 wvarchar=-9 longnvarchar=-10"
                    + " wlongvarchar=-10 integer=4 smallint=5 bigint=-5 tinyint=-6 bit=-7 numeric=2 decimal=3 float=6"
                    + " real=7 double=8 date=9 time=10 timestamp=11 binary=-2 varbinary=-3 longvarbinary=-4");

    private final XMLStreamReader xml;
    private final Consumer<Block> consumer;
    private final Map<String, Block> pins = new HashMap<>();
    private final List<Block> links = new ArrayList<>();
    private int depth;

    private XmlReader(XMLStreamReader xml, Consumer<Block> consumer) {
        this.xml = xml;
        this.consumer = consumer;
    }

    private static Map<String, String> sqlTypes(String pairs) {
        return Arrays.stream(pairs.split(" ", -1))
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    /** Takes characters, because the parser prints to standard error when it meets a byte that it cannot decode. */
    static void read(Reader reader, Consumer<Block> consumer) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try {
            new XmlReader(factory.createXMLStreamReader(new WithoutDoctype(reader)), consumer).document();
        } catch (XMLStreamException e) {
            if (e.getNestedException() instanceof WithoutDoctype.Found found) {
                throw new Malformed(found.line, "the XML has a DOCTYPE, which no DataStage export has.");
            }
            throw new Malformed(
                    e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNumber()),
                    "the XML is not well formed. Export it again.");
        }
    }

    /** Stops at a document type declaration, before the parser can act on any of it. */
    private static final class WithoutDoctype extends Reader {
        private static final String START = "<!DOCTYPE";

        private final Reader reader;
        private int matched;
        private long line = 1;
        private char previous;
        private boolean inRoot;

        private static final class Found extends IOException {
            private static final long serialVersionUID = 1L;
            private final long line;

            Found(long line) {
                this.line = line;
            }
        }

        WithoutDoctype(Reader reader) {
            this.reader = reader;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int read = reader.read(buffer, offset, length);
            for (int index = offset; index < offset + read && !inRoot; index++) {
                char next = buffer[index];
                matched = next == START.charAt(matched) ? matched + 1 : 0;
                if (matched == START.length()) {
                    throw new Found(line);
                }
                line += next == '\n' ? 1 : 0;
                inRoot = previous == '<' && Character.isLetter(next);
                previous = next;
            }
            return read;
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }

    private interface Handler {
        /** Reads the element that has just started, or part of it. */
        void element(String name) throws XMLStreamException;
    }

    /** Hands over each child of the current element, and moves to its end. */
    private void children(Handler handler) throws XMLStreamException {
        int level = depth;
        while (depth >= level && xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                if (++depth > DEEPEST) {
                    throw new Malformed(line(), "elements are nested deeper than the limit of " + DEEPEST + ".");
                }
                if (depth == level + 1) {
                    handler.element(xml.getLocalName());
                }
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            }
        }
    }

    private void document() throws XMLStreamException {
        children(root -> {
            if (root.equals("DSExport")) {
                children(this::exported);
            } else if (root.contains("Job") || root.contains("Container")) {
                archived(root.contains("Job") ? Block.JOB : Block.CONTAINER);
            }
        });
    }

    private void exported(String name) throws XMLStreamException {
        String type = switch (name) {
            case "Job" -> Block.JOB;
            case "SharedContainer" -> Block.CONTAINER;
            case "ParameterSets" -> Block.PARAMETER_SETS;
            default -> "";
        };
        if (!type.isEmpty()) {
            consumer.accept(filled(new Block(type, line())));
        }
    }

    private Block filled(Block block) throws XMLStreamException {
        block.put("Identifier", attribute("Identifier")).put("OLEType", "C" + attribute("Type"));
        children(name -> fill(block, name));
        return block;
    }

    private void fill(Block block, String name) throws XMLStreamException {
        switch (name) {
            case "Record" -> filled(block.child(Block.RECORD, line()));
            case "SubRecord" -> filled(block.child(Block.SUBRECORD, line()));
            case "Collection" -> children(inner -> fill(block, inner));
            case "Property" -> {
                String key = attribute("Name");
                block.scriptLine = key.equals("OrchestrateCode") ? line() : block.scriptLine;
                block.put(key, withCodes(xml.getElementText()));
                depth--;
            }
            default -> {}
        }
    }

    private void archived(String type) throws XMLStreamException {
        Block job = new Block(type, line()).put("Identifier", attribute("name"));
        Block root = job.child(Block.RECORD, line()).put("Identifier", "ROOT").put("JobType", attribute("dSJobType"));
        children(name -> {
            switch (name) {
                case "has_ParameterDef" ->
                    root.child(Block.SUBRECORD, line())
                            .put("Name", attribute("name"))
                            .put("Default", attribute("defaultValue"))
                            .put("ParamType", attribute("extendedType").equalsIgnoreCase("Encrypted") ? "1" : "0");
                case "contains_JobObject" -> object(job);
                default -> properties(root, name);
            }
        });
        for (Block link : links) {
            for (String end : List.of("from", "to")) {
                Block pin = pins.get(link.get(end));
                if (pin != null) {
                    pin.put("Name", link.get("Name")).children.addAll(end.equals("from") ? link.children : List.of());
                }
            }
        }
        consumer.accept(job);
    }

    private void object(Block job) throws XMLStreamException {
        if (attribute("internalID").isEmpty()) {
            link();
            return;
        }
        boolean isContainer = attribute("stageTypeClassName").contains("Container")
                || attribute("type").contains("Container");
        Block stage = job.child(Block.RECORD, line())
                .put("Identifier", attribute("internalID"))
                .put("Name", attribute("name"))
                .put("OLEType", isContainer ? "CContainerStage" : "CCustomStage")
                .put("ContainerName", attribute("containerName"))
                .put("StageType", attribute("stageType"))
                .put("InputPins", attribute("inputPins"))
                .put("OutputPins", attribute("outputPins"));
        children(name -> {
            if (name.equals("has_InputPin") || name.equals("has_OutputPin")) {
                Block pin = job.child(Block.RECORD, line())
                        .put("Identifier", attribute("internalID"))
                        .put("Partner", attribute("partner"));
                pins.put(attribute("id"), pin);
                children(inner -> properties(pin, inner));
            } else {
                properties(stage, name);
            }
        });
    }

    /** A link's own properties are those of its two pins, which the usage tells apart. */
    private void link() throws XMLStreamException {
        Block link = new Block(Block.RECORD, line())
                .put("Name", attribute("name"))
                .put("from", attribute("from_OutputPin"))
                .put("to", attribute("to_InputPin"));
        Block arrival =
                new Block(Block.RECORD, line()).put("Name", link.get("Name")).put("from", link.get("to"));
        links.add(link);
        links.add(arrival);
        children(name -> {
            if (name.equals("contains_FlowVariable")) {
                column(link);
            } else {
                properties(attribute("usage").equals("In") ? arrival : link, name);
            }
        });
    }

    private void column(Block link) {
        boolean extended = attribute("isUString").equals("true")
                || attribute("extendedType").equalsIgnoreCase("Microseconds");
        link.child(Block.SUBRECORD, line())
                .put("Name", attribute("name"))
                .put("SqlType", SQL_TYPES.getOrDefault(attribute("oDBCType").toLowerCase(Locale.ROOT), "0"))
                .put("Precision", attribute("maximumLength"))
                .put("Scale", attribute("fractionDigits"))
                .put("Nullable", attribute("isNullable").equals("true") ? "1" : "0")
                .put("ExtendedPrecision", extended ? "1" : "0")
                .put("APTFieldProp", attribute("aPTFieldProp"))
                .put("Derivation", attribute("sourceColumnID"));
    }

    private void properties(Block owner, String name) throws XMLStreamException {
        switch (name) {
            case "has_ParameterVal" ->
                owner.child(Block.SUBRECORD, line())
                        .put("Name", attribute("parameterName"))
                        .put("Value", withCodes(attribute("valueExpression")));
            case "has_DSMetaData" ->
                owner.child(Block.SUBRECORD, line())
                        .put("Owner", attribute("owner"))
                        .put("Name", attribute("name"))
                        .put("Value", withCodes(attribute("value")));
            case "has_DSMetaBag", "of_DSMetaBag" -> children(inner -> properties(owner, inner));
            default -> {}
        }
    }

    /** XML writes the separators of packed lists as a .dsx does, but doubles no backslash. */
    private static String withCodes(String text) {
        return DsxReader.unescape(text.replace("\\", "\\\\").replace("\\\\(", "\\("));
    }

    private String attribute(String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    private long line() {
        return xml.getLocation().getLineNumber();
    }
}
