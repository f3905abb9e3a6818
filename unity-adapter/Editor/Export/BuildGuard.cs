#nullable enable
using System;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace GasMirror.Editor
{
    /// <summary>Fails a player build whose export is stale, since the server would refuse it or misread it.</summary>
    internal sealed class BuildGuard : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            try
            {
                if (Exporter.Staleness(new Settings()) is string stale) throw new BuildFailedException(Log.Prefix + stale);
            }
            catch (Exception e) when (!(e is BuildFailedException))
            {
                // Unity logs any other exception and builds on.
                throw new BuildFailedException(Log.Prefix + e.Message);
            }
        }
    }
}
