@echo off
rem Runs start.py, in the folder above, with the first Python that is new enough.
rem cmd reads this file in the system's code page: no umlauts.
setlocal
pushd "%~dp0.."
set "new="
set "any="
call :try py
call :try python
call :try python3
rem These installers leave PATH alone unless they are asked.
for /d %%F in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~F\python.exe"
for %%F in (anaconda3 miniconda3 miniforge3) do call :try "%USERPROFILE%\%%F\python.exe"
rem start.py itself says that a Python is too old.
if not defined new set new=%any%
if not defined new goto missing
call %new% start.py %*
exit /b %errorlevel%

:missing
echo Auf diesem Computer fehlt Python. Der Kurs braucht Python 3.11 oder neuer.
echo Installiere es von python.org und starte nochmals.
echo [en] Python is missing. Install Python 3.11 or newer from python.org and start again.
exit /b 1

:try
if defined new exit /b
rem Being on PATH is not enough. The Microsoft Store's stand-in is there too, and fails whatever it is asked.
call %1 -c pass <nul >nul 2>nul
if not "%errorlevel%"=="0" exit /b
set any=%1
call %1 -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>nul
if "%errorlevel%"=="0" set new=%1
exit /b
