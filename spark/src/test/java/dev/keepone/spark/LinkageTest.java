package dev.keepone.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Spark's internals change between releases, and the JVM would find a missing one only on the path that uses it. */
@Tag("internals")
class LinkageTest {
    @Test
    void thisIsTheSparkThatTheBuildNames() {
        assertThat(LocalSpark.session().version()).isEqualTo(System.getProperty("keepone.spark"));
    }

    @Test
    void thisSparkHasAllThatWeReferTo() throws Exception {
        Path code = Path.of(
                Sql.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<MemberRefEntry> members = new ArrayList<>();
        try (FileSystem jar = Files.isDirectory(code) ? null : FileSystems.newFileSystem(code)) {
            for (PoolEntry entry : constants(jar == null ? code : jar.getPath("/"))) {
                switch (entry) {
                    case ClassEntry type when isSparks(type) -> load(type);
                    case MemberRefEntry member when isSparks(member.owner()) -> members.add(member);
                    default -> {}
                }
            }
        }
        assertThat(members).hasSizeGreaterThan(100);
        List<String> missing = new ArrayList<>();
        for (MemberRefEntry member : members) {
            String signature = member.name().stringValue() + member.type().stringValue();
            // An interface does not list the methods of Object.
            if (!signatures(load(member.owner())).contains(signature)
                    && !signatures(Object.class).contains(signature)) {
                missing.add(member.owner().asInternalName() + "." + signature);
            }
        }
        assertThat(missing).isEmpty();
    }

    private static List<PoolEntry> constants(Path root) throws IOException {
        List<PoolEntry> entries = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(file -> file.toString().endsWith(".class")).toList()) {
                ClassFile.of().parse(file).constantPool().forEach(entries::add);
            }
        }
        return entries;
    }

    /** The jar uses Spark's Zstandard too, since a native library cannot be renamed. */
    private static boolean isSparks(ClassEntry type) {
        return type.asInternalName().matches("(org/apache/spark|org/apache/hadoop|scala|com/github/luben)/.*");
    }

    private static Class<?> load(ClassEntry type) throws ReflectiveOperationException {
        return type.asSymbol().resolveConstantDesc(MethodHandles.lookup());
    }

    /** The name and descriptor of each constructor, and of each public method and field. */
    private static List<String> signatures(Class<?> type) {
        List<String> all = new ArrayList<>();
        for (var constructor : type.getDeclaredConstructors()) {
            all.add("<init>"
                    + MethodType.methodType(void.class, constructor.getParameterTypes())
                            .descriptorString());
        }
        for (var method : type.getMethods()) {
            all.add(method.getName()
                    + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                            .descriptorString());
        }
        for (var field : type.getFields()) {
            all.add(field.getName() + field.getType().descriptorString());
        }
        return all;
    }
}
