package dev.keepone.xlsx;

import java.io.IOException;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads a sheet as far as its first value. */
final class FirstValue extends DefaultHandler {
    private final Unpacked xml;
    private boolean found;

    private FirstValue(Unpacked xml) {
        this.xml = xml;
    }

    static boolean isIn(Unpacked xml) throws IOException, SAXException {
        FirstValue search = new FirstValue(xml);
        try {
            xml.parse(search);
        } catch (SAXException e) {
            if (!search.found) {
                throw e;
            }
        }
        return search.found;
    }

    @Override
    public void startElement(String namespace, String name, String qualified, Attributes attributes)
            throws SAXException {
        xml.enter();
        if (name.equals("v") || name.equals("is")) {
            found = true;
            throw new SAXException("A parser has no other way to stop.");
        }
    }

    @Override
    public void endElement(String namespace, String name, String qualified) {
        xml.leave();
    }
}
