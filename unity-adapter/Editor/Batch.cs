#nullable enable
using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Entry points for <c>-batchmode -executeMethod</c>. Each ends a batch-mode editor, with status 0 or 1.</summary>
    public static class Batch
    {
        /// <summary>Exports the manifest, and fails if the game then has faults. <c>-gasmirrorReplace</c> moves a hand-written one aside.</summary>
        public static void Export() =>
            Run(() => Exporter.Export(new Settings(), Environment.GetCommandLineArgs().Contains("-gasmirrorReplace")));

        /// <summary>Fails if the export is stale. It writes nothing outside the Library folder.</summary>
        public static void Verify() => Run(() =>
        {
            var settings = new Settings();
            if (!Exporter.HasExported(settings)) throw new ExportException("The project has no export.");
            if (Exporter.Staleness(settings) is string stale) throw new ExportException(stale);
            return true;
        });

        /// <summary>Generates the constants.</summary>
        public static void GenerateConstants() => Run(() =>
        {
            ConstantsFile.Generate(new Settings());
            return true;
        });

        private static void Run(Func<bool> job)
        {
            bool passed = false;
            Log.Failures(() => passed = job());
            if (Application.isBatchMode) EditorApplication.Exit(passed ? 0 : 1);
        }
    }
}
