#nullable disable
namespace UnityEngine
{
    public sealed partial class GUIStyle { }

    public sealed partial class GUILayoutOption { }
}
