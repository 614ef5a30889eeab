package dev.keepone.dist;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import dev.keepone.formats.RuleFiles;
import dev.keepone.jdbc.Database;
import dev.keepone.jdbc.DatabaseUrl;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which code may use which. The enforcer, in the poms of core and cli, does the same for their class paths. */
class BoundariesTest {
    private static final List<String> MODULES =
            List.of("core", "formats", "files", "xlsx", "parquet", "flows", "jdbc", "report", "api", "cli");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MODULES.stream()
                    .map(module -> Page.PROJECT.resolve(module + "/target/classes"))
                    .toList());

    @Test
    void arrowsPointAtCore() {
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : MODULES) {
            layers = layers.layer(module).definedBy("dev.keepone." + module + "..");
        }
        layers = layers.whereLayer("core").mayNotAccessAnyLayer();
        layers = layers.whereLayer("formats").mayOnlyAccessLayers("core");
        layers = layers.whereLayer("files").mayOnlyAccessLayers("core");
        layers = layers.whereLayer("jdbc").mayOnlyAccessLayers("core");
        layers = layers.whereLayer("parquet").mayOnlyAccessLayers("core", "files");
        layers = layers.whereLayer("xlsx").mayOnlyAccessLayers("core", "files");
        layers = layers.whereLayer("xlsx").mayNotBeAccessedByAnyLayer();
        layers = layers.whereLayer("flows").mayOnlyAccessLayers("core", "files", "parquet");
        layers = layers.whereLayer("report").mayOnlyAccessLayers("core", "formats", "files");
        layers = layers.whereLayer("api").mayOnlyAccessLayers("core", "formats", "files", "parquet", "jdbc", "report");
        layers = layers.whereLayer("cli").mayNotBeAccessedByAnyLayer();
        layers.ensureAllClassesAreContainedInArchitecture().check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "java.sql..,    dev.keepone.(jdbc|parquet|flows|api)..",
        "org.duckdb..,  dev.keepone.(parquet|flows)..",
        "picocli..,     dev.keepone.cli.."
    })
    void aLibraryStaysWhereItBelongs(String library, String home) {
        noClasses()
                .that()
                .resideOutsideOfPackage(home)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }

    /** The exceptions are entry points. Each lies beside its module's values, and calls down into code that uses those. */
    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.keepone.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(belongToAnyOf(RuleFiles.class, Database.class, DatabaseUrl.class), alwaysTrue())
                .check(CLASSES);
    }
}
