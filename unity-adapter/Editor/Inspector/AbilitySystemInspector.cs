#nullable enable
using Mirror;
using UnityEditor;

namespace GasMirror.Editor
{
    /// <summary>Shows an entity's live state below its settings, in Play mode.</summary>
    [CustomEditor(typeof(AbilitySystemComponentMirror))]
    internal sealed class AbilitySystemInspector : UnityEditor.Editor
    {
        public override bool RequiresConstantRepaint() => EditorApplication.isPlaying;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var component = (AbilitySystemComponentMirror)target;
            Session? session = Session.Current;
            if (session?.Predictor == null || !component.Exists)
            {
                EditorGUILayout.HelpBox("Attributes, effects and predictions appear here once the server has spawned this object.", MessageType.None);
                return;
            }
            var report = new EntityReport(session.Predictor, component.netId);
            report.AddCorrections(session.Corrections, NetworkTime.localTime);
            foreach ((string title, var rows) in report.Sections)
            {
                EditorGUILayout.Space();
                EditorGUILayout.LabelField(title, EditorStyles.boldLabel);
                foreach ((string label, string text) in rows) EditorGUILayout.LabelField(label, text);
            }
        }
    }
}
