@echo off
rem Runs keepone from its unpacked archive, in which it writes nothing. This is launch.sh for Windows.
setlocal DisableDelayedExpansion

for %%d in ("%~dp0..\libexec") do set "libexec=%%~fd"
set "jar=%libexec%\keepone.jar"
set "options=%libexec%\jvm.options"

set "java="
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "java=%%~$PATH:j"
if not exist "%java%" goto no_java

rem A class-data archive fits one JVM and one jar in one place. Whoever makes its folder fills it; others do not wait.
if not defined LOCALAPPDATA goto without_archive
for %%j in ("%java%") do for %%k in ("%jar%") do set "key=%%~zj-%%~tj-%%~zk-%%~tk"
set "key=%key:/=%"
set "key=%key::=%"
set "key=%key: =%"
for %%k in ("%jar%") do set "cache=%LOCALAPPDATA%\keepone\classes%%~pk%key%"
set "archive=%cache%\classes.jsa"
if not exist "%cache%" call :archive_classes <nul >nul 2>&1
if not exist "%archive%" goto without_archive
set sharing="-XX:SharedArchiveFile=%archive%"
goto run

:archive_classes
mkdir "%cache%"
if errorlevel 1 exit /b
"%java%" "@%options%" "-XX:DumpLoadedClassList=%cache%\list" "-Djava.io.tmpdir=%cache%" -cp "%jar%" dev.keepone.cli.Rehearsal
if errorlevel 1 exit /b
findstr /v /b /c:"@cp picocli/" /c:"@cp dev/keepone/cli/" "%cache%\list" >"%cache%\kept"
if errorlevel 1 exit /b
"%java%" "@%options%" -Xshare:dump "-XX:SharedClassListFile=%cache%\kept" "-XX:SharedArchiveFile=%cache%\new" -cp "%jar%"
if not errorlevel 1 ren "%cache%\new" classes.jsa
exit /b

:no_java
echo keepone: Java 25 or later is needed. Put it on the PATH, or name it in JAVA_HOME. 1>&2
exit /b 2

:without_archive
set "sharing="
rem An old JVM would exit with 1, which means that check found duplicates.
"%java%" --dry-run -cp "%jar%" dev.keepone.cli.Main <nul >nul 2>&1
if errorlevel 1 goto no_java

:run
"%java%" "@%options%" %sharing% %KEEPONE_JAVA_OPTS% -jar "%jar%" %*
exit /b %errorlevel%
