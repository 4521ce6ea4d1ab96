@echo off
rem Double-click this to set fab up and open it in your browser.
setlocal DisableDelayedExpansion
title fab
rem Unlike cd, pushd can enter a folder on a network.
pushd "%~dp0"
if not exist install\set_up.py goto unpack

rem "call" returns here even if that name is itself a batch file.
set "python=py -3"
call %python% install\set_up.py --check >nul 2>&1
if "%errorlevel%"=="0" goto start
set "python=python"
call %python% install\set_up.py --check >nul 2>&1
if "%errorlevel%"=="0" goto start
echo fab needs Python 3.11 or newer, and found none.
echo Get Python 3.13 from https://www.python.org/downloads/ or the Microsoft Store.
echo Then start fab again.
goto fail

:start
call %python% install\set_up.py app
if not "%errorlevel%"=="0" goto fail
.venv\Scripts\python.exe -m fab app %*
if not "%errorlevel%"=="0" goto error
popd
exit /b 0

:error
echo.
echo fab stopped with an error. The reason is above.
goto fail

:unpack
echo Unpack the zip first: right-click it and choose "Extract All".
echo Then start fab from the unpacked folder.

:fail
popd
echo.
pause
exit /b 1
