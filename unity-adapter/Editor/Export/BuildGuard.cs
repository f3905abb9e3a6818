#nullable enable
using System;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace GasMirror.Editor
{
    /// <summary>Fails a player build whose export is stale, since the server would refuse it or misread it. Any other gets the levels.</summary>
    internal sealed class BuildGuard : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            try
            {
                var settings = new Settings();
                if (Exporter.Staleness(settings) is string stale) throw new BuildFailedException(Log.Prefix + stale);
                // The game's own files can change a level too.
                LevelAssets.Update(settings);
            }
            catch (Exception e) when (!(e is BuildFailedException))
            {
                // Unity logs any other exception and builds on.
                throw new BuildFailedException(Log.Prefix + e.Message);
            }
        }
    }
}
