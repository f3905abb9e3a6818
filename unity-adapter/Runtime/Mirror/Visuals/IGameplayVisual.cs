#nullable enable
namespace GasMirror
{
    /// <summary>For a script on the prefab of a cue, projectile or area that wants to know why it shows, such as a damage number.</summary>
    public interface IGameplayVisual
    {
        /// <summary>Called each time that the instance is taken from its pool, once it is active and in place.</summary>
        void OnShown(AbilitySystemEvent e);
    }
}
