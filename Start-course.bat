@echo off
rem Opens the lessons in English, for pupils, by double click on Windows.
setlocal
set "MASTERMIND_LANGUAGE=en"
pushd "%~dp0"
if not exist bootstrap\start.bat goto missing
call bootstrap\start.bat lab %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:missing
echo The rest of the course is missing, or the path of this folder is too long.
echo Extract the whole zip file, for example straight into your user folder, and start there.

:failed
pause
exit /b 1
