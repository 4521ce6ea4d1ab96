@echo off
rem Double-click this to open fab in your browser. It takes the options of `fab app`.
setlocal DisableDelayedExpansion
title fab
if not exist "%~dp0python\python.exe" goto unpack

rem This folder may be read-only, so compiled loops are kept in the user's own.
set "NUMBA_CACHE_DIR=%LOCALAPPDATA%\fab\compiled"
"%~dp0python\python.exe" -I -B -m fab app %*
if "%errorlevel%"=="0" exit /b 0
echo.
echo fab stopped with an error. Any reason is above.
echo If a file is missing, unpack the zip again. README.txt has more help.
goto fail

:unpack
echo Unpack the zip first: right-click it and choose "Extract All".
echo Then start fab from the unpacked folder.

:fail
echo.
pause
exit /b 1
