@echo off
rem Runs start.py, in the current folder, with the first Python that is new enough.
rem cmd reads this file in the system's code page: no umlauts.
setlocal
set "new="
set "old="
call :try py
call :try python
call :try python3
rem These installers leave PATH alone unless they are asked.
for /d %%F in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~F\python.exe"
for %%F in (anaconda3 miniconda3 miniforge3) do call :try "%USERPROFILE%\%%F\python.exe"
rem start.py itself says that a Python is too old.
if not defined new set new=%old%
if not defined new goto missing
call %new% start.py %*
exit /b %errorlevel%

:missing
echo Auf diesem Computer fehlt Python. Der Kurs braucht Python 3.11 oder neuer.
echo Installiere es von python.org und starte nochmals.
exit /b 1

:try
if defined new exit /b
rem Only a real Python ends with 42 or 43. The Microsoft Store's stand-in is on PATH too, and ends with 9009.
call %1 -c "import sys; sys.exit(42 if sys.version_info >= (3, 11) else 43)" <nul >nul 2>nul
if "%errorlevel%"=="42" set new=%1
if "%errorlevel%"=="43" set old=%1
exit /b
