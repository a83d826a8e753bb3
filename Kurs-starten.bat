@echo off
rem Opens the lessons, for pupils, by double click on Windows. cmd reads this file in the system's code page: no umlauts.
setlocal
rem Beyond this length, Windows would not even find the files that do the checking.
set "here=%~dp0"
if not "%here:~210%"=="" goto too_deep
pushd "%~dp0"
if errorlevel 1 goto too_deep
if not exist bootstrap\start.bat goto not_unpacked
call bootstrap\start.bat lab %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:too_deep
echo Windows kann nicht in diesen Ordner wechseln. Meist ist sein Pfad zu lang.
echo Entpacke den Kurs weiter oben, etwa direkt in deinem Benutzerordner, und starte dort.
goto failed

:not_unpacked
echo Neben dieser Datei fehlt der Rest des Kurses. Vermutlich ist die ZIP-Datei noch nicht entpackt.
echo Klicke sie mit der rechten Maustaste an, dann auf "Alle extrahieren", und starte im entpackten Ordner.

:failed
echo.
pause
exit /b 1
